// Either order of the loops scatters one of the two accesses.
#include <stdio.h>

enum { N = 1024 };
static float in[N][N], out[N][N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for collapse(2)
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      out[x][y] = in[y][x] + y; // finds: uncoalesced out
  // remedy: deal out tiles
#else
#pragma omp target teams distribute collapse(2)
  for (int top = 0; top < N; top += 32)
    for (int left = 0; left < N; left += 32) {
      float tile[32][33];
#pragma omp parallel for collapse(2)
      for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++)
          tile[y][x] = in[top + y][left + x] + top + y;
#pragma omp parallel for collapse(2)
      for (int x = 0; x < 32; x++)
        for (int y = 0; y < 32; y++)
          out[left + x][top + y] = tile[y][x];
    }
#endif
  printf("%g\n", out[3][70]);
}
