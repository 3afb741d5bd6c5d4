// A product with a triangular matrix, so each column has another length. The time includes the maps.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static double *filled(long count, int period) {
  double *values = malloc(count * sizeof *values);
  for (long i = 0; i < count; i++) values[i] = i % period;
  return values;
}

__attribute__((noinline)) void product(int n, double *a, double *upper, double *c) {
#pragma omp target teams distribute parallel for collapse(2) \
    map(to : a[0:n * n], upper[0:n * n]) map(c[0:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k <= j; k++) c[i * n + j] += a[i * n + k] * upper[k * n + j];
}

int main(void) {
  int n = 700;
  double *a = filled(n * n, 7), *upper = filled(n * n, 11), *c = filled(n * n, 1);
  double start = omp_get_wtime();
  product(n, a, upper, c);
  double seconds = omp_get_wtime() - start, wanted = 0;
  for (int k = 0; k <= 500; k++) wanted += a[3 * n + k] * upper[k * n + 500];
  printf("seconds %.9f\n", seconds);
  return c[3 * n + 500] != wanted;
}
