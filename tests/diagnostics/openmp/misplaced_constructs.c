void f(int n) {
#pragma omp cancel parallel // error: misplaced-cancel
#pragma omp parallel
#pragma omp for nowait
  for (int i = 0; i < n; i++) {
#pragma omp cancel for // error: uncancellable
  }
#pragma omp dispatch
  n++; // error: dispatch-without-call
#pragma omp parallel
#pragma omp single // note: the enclosing region
#pragma omp loop bind(parallel) // error: 'loop' cannot stand inside 'single'
  for (int i = 0; i < n; i++)
    ;
}
