// Transposes a matrix. -DVERSION picks how.
#include <stdio.h>

enum { N = 1024, TILE = 32 };

static float in[N][N], out[N][N];

static void transpose(void) {
#if VERSION == 1
#pragma omp target teams distribute parallel for map(to: in) map(from: out)
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      out[x][y] = in[y][x];
#elif VERSION == 2
#pragma omp target teams distribute parallel for collapse(2) map(to: in) map(from: out)
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      out[x][y] = in[y][x];
#else
#pragma omp target teams distribute collapse(2) map(to: in) map(from: out)
  for (int top = 0; top < N; top += TILE)
    for (int left = 0; left < N; left += TILE) {
      float tile[TILE][TILE];
#pragma omp parallel for collapse(2)
      for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++)
          tile[y][x] = in[top + y][left + x];
#pragma omp parallel for collapse(2)
      for (int x = 0; x < TILE; x++)
        for (int y = 0; y < TILE; y++)
          out[left + x][top + y] = tile[y][x];
    }
#endif
}

int main(void) {
  for (int i = 0; i < N * N; i++)
    in[i / N][i % N] = i;
  transpose();
  printf("%g\n", out[1][2]);
}
