// y = a * x + y, on a device that has a memory of its own.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int n = 1000;
  float a = 2, *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y);
  for (int i = 0; i < n; i++) {
    x[i] = i;
    y[i] = 1;
  }

#pragma omp target teams distribute parallel for map(to: x[0:n]) map(tofrom: y[0:n])
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];

  printf("y[10] = %g\n", y[10]);
  free(x);
  free(y);
}
