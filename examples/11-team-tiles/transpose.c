// Transposes a matrix tile by tile, through memory that a team's threads share.
#include <omp.h>
#include <stdio.h>

#define N 128
#define TILE 16

static float in[N][N], out[N][N];

int main(void) {
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      in[row][column] = row * N + column;

#pragma omp target teams distribute collapse(2) map(to: in) map(from: out)
  for (int top = 0; top < N; top += TILE)
    for (int left = 0; left < N; left += TILE) {
      float tile[TILE][TILE + 1];
#pragma omp parallel
      {
#pragma omp for collapse(2)
        for (int y = 0; y < TILE; y++)
          for (int x = 0; x < TILE; x++)
            tile[y][x] = in[top + y][left + x];
        // The loop above ends with a barrier, so the whole tile is there.
#pragma omp for collapse(2)
        for (int y = 0; y < TILE; y++)
          for (int x = 0; x < TILE; x++)
            out[left + y][top + x] = tile[x][y];
      }
    }

  int wrong = 0;
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      wrong += out[row][column] != in[column][row];
  printf("%d elements are wrong\n", wrong);
}
