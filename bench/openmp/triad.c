// Memory bandwidth: a = b + s * c over arrays that stay on the device.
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
  double *a = malloc(N * sizeof *a), *b = malloc(N * sizeof *b), *c = malloc(N * sizeof *c);
  if (!a || !b || !c)
    return 2;
  for (int i = 0; i < N; i++) {
    a[i] = 0.0;
    b[i] = i % 1000;
    c[i] = i % 7;
  }

  int reps = 0, wrong = 0;
#pragma omp target data map(tofrom: a[:N]) map(to: b[:N], c[:N])
  for (double spent = 0; reps < 3 || (spent < 0.4 && reps < MAX_REPS); spent += times[reps++]) {
    double s = reps + 1, start = omp_get_wtime();
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
      a[i] = b[i] + s * c[i];
    times[reps] = omp_get_wtime() - start;
  }

  for (int i = 0; i < N; i++)
    wrong += a[i] != b[i] + reps * c[i];
  free(a);
  free(b);
  free(c);
  qsort(times, reps, sizeof *times, by_value);
  printf("%d repetitions, %d wrong\n", reps, wrong);
  printf("seconds %.9f\n", times[reps / 2]);
  return wrong != 0;
}
