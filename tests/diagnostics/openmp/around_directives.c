void nameless(void) {
#pragma omp // error: expected-directive
}

void semicolon(void) {
#pragma omp barrier; // error: text-after-directive
}

void declaration(void) {
#pragma omp parallel
  int each = 0; // error: directive-without-statement
}

void unbraced(int n) {
  if (n > 0)
#pragma omp target update to(n) // error: directive-as-body
    n--;
}

void shaping(double *p, int n) {
#pragma omp target update from(([n][n])p)
}
