// The length is given in bytes, so copying the section back would overrun the allocation.
#include <stdlib.h>

int main(void) {
  int n = 100;
  double *x = calloc(n, sizeof *x);
#pragma omp target map(tofrom: x[0:n * sizeof *x]) // bug: out-of-bounds x
  x[0] = 1.0;
}
