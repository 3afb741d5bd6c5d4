// A double-precision sum reduction: the dot product of two vectors that stay on the device.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef LOG_N
#define LOG_N 22
#endif

enum { N = 1 << LOG_N, MAX_REPS = 10000 };
static double times[MAX_REPS];

static int by_value(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

int main(void) {
  double *x = malloc(N * sizeof *x), *y = malloc(N * sizeof *y), expected = 0.0;
  if (!x || !y)
    return 2;
  for (int i = 0; i < N; i++) {
    x[i] = 0.5 * (i % 101);
    y[i] = i % 7 - 2;
    expected += x[i] * y[i];
  }

  int reps = 0, wrong = 0;
#pragma omp target data map(to: x[:N], y[:N])
  for (double spent = 0; reps < 3 || (spent < 0.4 && reps < MAX_REPS); spent += times[reps++]) {
    double sum = 0.0, start = omp_get_wtime();
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (int i = 0; i < N; i++)
      sum += x[i] * y[i];
    times[reps] = omp_get_wtime() - start;
    wrong += sum != expected;
  }

  free(x);
  free(y);
  qsort(times, reps, sizeof *times, by_value);
  printf("%d repetitions, %d wrong\n", reps, wrong);
  printf("seconds %.9f\n", times[reps / 2]);
  return wrong != 0;
}
