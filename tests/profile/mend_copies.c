// The array travels in every step.
#include <stdio.h>

enum { N = 1 << 18 };
static float a[N];

int main(void) {
#ifndef MENDED
  for (int step = 0; step < 10; step++)
#pragma omp target teams distribute parallel for // finds: transfer-bound a
    for (int i = 0; i < N; i++)
      a[i] += 1;
  // remedy: #pragma omp target data map(tofrom: a)
#else
#pragma omp target data map(tofrom: a)
  for (int step = 0; step < 10; step++)
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
      a[i] += 1;
#endif
  printf("%g\n", a[7]);
}
