// Regions in the wrong place, and variables that they cannot have.
int counter;
#pragma omp threadprivate(counter)
extern int table[];

int nesting(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp barrier // error: bad-nesting
  }
#pragma omp target
  {
    n++;
#pragma omp teams // error: misplaced-teams
    {}
  }
#pragma omp target
#pragma omp distribute // error: distribute-without-teams
  for (int i = 0; i < n; i++) {}
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp ordered // error: ordered-without-clause
    {}
  }
#pragma omp critical
#pragma omp critical // error: nested-critical
  {}
#pragma omp section // error: misplaced-separator
#pragma omp parallel sections
  n++; // error: sections-without-block
  goto inside; // error: jump-across-region
#pragma omp parallel
  {
  inside:
    return 1; // error: 'return' cannot
  }
  {
#pragma omp metadirective otherwise(parallel) // error: variant-without-statement
  }
  return 0;
}

void variables(int n, int m) {
#pragma omp parallel default(none) shared(m)
  m = n; // error: default-none
#pragma omp target defaultmap(none) map(m)
  m = n; // error: defaultmap-none
#pragma omp parallel private(counter) // error: threadprivate-in-clause
  {}
#pragma omp target
  counter++; // error: threadprivate-in-target
#pragma omp target map(n) private(n) // error: mapped-and-private
  {}
#pragma omp target
  table[0] = 1; // error: map-of-unknown-size
#pragma omp atomic
  n = m; // error: atomic-form
#pragma omp atomic
  n += n * m; // error: atomic-reads-itself
}
