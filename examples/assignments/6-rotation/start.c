// Turns a picture by a quarter, clockwise.
#include <stdio.h>

enum { N = 512, TILE = 32 };

static int picture[N][N], turned[N][N];

static void turn(void) {
#pragma omp target teams distribute parallel for collapse(2) map(to: picture) map(from: turned)
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      turned[x][N - 1 - y] = picture[y][x];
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
