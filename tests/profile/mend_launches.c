// Each row has a launch of its own.
#include <stdio.h>

enum { N = 256 };
static float a[N][N];

int main(void) {
#ifndef MENDED
#pragma omp target data map(a)
  for (int row = 0; row < N; row++)
#pragma omp target teams distribute parallel for // finds: launch-bound -
    for (int i = 0; i < N; i++)
      a[row][i] += row;
  // remedy: move that loop under the directive
#else
#pragma omp target teams distribute parallel for collapse(2)
  for (int row = 0; row < N; row++)
    for (int i = 0; i < N; i++)
      a[row][i] += row;
#endif
  printf("%g\n", a[7][1]);
}
