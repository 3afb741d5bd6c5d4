// Turns a picture by a quarter, clockwise.
#include <stdio.h>

enum { N = 512, TILE = 32 };

static int picture[N][N], turned[N][N];

static void turn(void) {
#pragma omp target teams distribute collapse(2) map(to: picture) map(from: turned)
  for (int top = 0; top < N; top += TILE)
    for (int left = 0; left < N; left += TILE) {
      int tile[TILE][TILE + 1];
#pragma omp parallel
      {
#pragma omp for collapse(2)
        for (int y = 0; y < TILE; y++)
          for (int x = 0; x < TILE; x++)
            tile[y][x] = picture[top + y][left + x];
#pragma omp for collapse(2)
        for (int x = 0; x < TILE; x++)
          for (int y = 0; y < TILE; y++)
            turned[left + x][N - 1 - top - y] = tile[y][x];
      }
    }
}

int main(void) {
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      picture[y][x] = y * 1000 + x;
  turn();
  unsigned checksum = 0;
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      checksum = checksum * 31 + turned[y][x];
  printf("the top corners are %d and %d, and the checksum is %u\n", turned[0][0], turned[0][N - 1],
         checksum);
}
