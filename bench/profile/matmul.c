// A team of 1,024 threads computes a block of 32 by 32 elements of a product.
#include "Data.h"

enum { N = 768, TILE = 32 };

#define OVER_TILES                                                                                 \
  _Pragma("omp target teams distribute collapse(2) num_teams(N / TILE * (N / TILE)) \
           thread_limit(1024) is_device_ptr(a, b, c)")                                             \
  for (int top = 0; top < N; top += TILE)                                                          \
    for (int left = 0; left < N; left += TILE)

static float dot(const float *a, const float *b, int row, int column) {
  float sum = 0;
  for (int k = 0; k < N; k++)
    sum += a[row * N + k] * b[k * N + column];
  return sum;
}

void downRows(const float *a, const float *b, float *c) {
  OVER_TILES
#pragma omp parallel for collapse(2)
  for (int x = left; x < left + TILE; x++)
    for (int y = top; y < top + TILE; y++)
      c[y * N + x] = dot(a, b, y, x);
}

void coalesced(const float *a, const float *b, float *c) {
  OVER_TILES
#pragma omp parallel for collapse(2)
  for (int y = top; y < top + TILE; y++)
    for (int x = left; x < left + TILE; x++)
      c[y * N + x] = dot(a, b, y, x);
}

void tiled(const float *a, const float *b, float *c) {
  OVER_TILES {
    float ofA[TILE][TILE], ofB[TILE][TILE];
#pragma omp parallel
    {
      const int y = omp_get_thread_num() / TILE, x = omp_get_thread_num() % TILE;
      float sum = 0;
      for (int first = 0; first < N; first += TILE) {
        ofA[y][x] = a[(top + y) * N + first + x];
        ofB[y][x] = b[(first + y) * N + left + x];
#pragma omp barrier
        for (int k = 0; k < TILE; k++)
          sum += ofA[y][k] * ofB[k][x];
#pragma omp barrier
      }
      c[(top + y) * N + left + x] = sum;
    }
  }
}

int main(void) {
  float *a = deviceArray(4 * N * N), *b = deviceArray(4 * N * N), *c = deviceArray(4 * N * N);
  downRows(a, b, c), coalesced(a, b, c), tiled(a, b, c);
}
