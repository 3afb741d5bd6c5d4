// The inner loop walks down a column.
#include <stdio.h>

enum { N = 1024 };
static float a[N][N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for collapse(2)
  for (int x = 0; x < N; x++)
    for (int y = 0; y < N; y++)
      a[y][x] += x; // finds: uncoalesced a
  // remedy: swap the loops over 'x' and 'y'
#else
#pragma omp target teams distribute parallel for collapse(2)
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      a[y][x] += x;
#endif
  printf("%g\n", a[3][5]);
}
