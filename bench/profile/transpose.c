// A team moves one TILE by TILE block of an N by N matrix of REAL, with THREADS threads.
#include "Data.h"

#define OVER_TILES                                                                                 \
  _Pragma("omp target teams distribute collapse(2) num_teams(N / TILE * (N / TILE)) \
           thread_limit(THREADS) is_device_ptr(in, out)")                                          \
  for (int top = 0; top < N; top += TILE)                                                          \
    for (int left = 0; left < N; left += TILE)
#define OVER_ELEMENTS                                                                              \
  _Pragma("omp parallel for collapse(2)")                                                          \
  for (int y = 0; y < TILE; y++)                                                                   \
    for (int x = 0; x < TILE; x++)

void copy(const REAL *in, REAL *out) {
  OVER_TILES OVER_ELEMENTS out[(top + y) * N + left + x] = in[(top + y) * N + left + x];
}

void stridedStores(const REAL *in, REAL *out) {
  OVER_TILES OVER_ELEMENTS out[(left + x) * N + top + y] = in[(top + y) * N + left + x];
}

void stridedLoads(const REAL *in, REAL *out) {
  OVER_TILES OVER_ELEMENTS out[(top + y) * N + left + x] = in[(left + x) * N + top + y];
}

#define THROUGH_TILE(PADDING, STORED, LOADED)                                                      \
  OVER_TILES {                                                                                     \
    REAL tile[TILE][TILE + PADDING];                                                               \
    OVER_ELEMENTS tile STORED = in[(top + y) * N + left + x];                                      \
    OVER_ELEMENTS out[(left + y) * N + top + x] = tile LOADED;                                     \
  }

void columnsStored(const REAL *in, REAL *out) { THROUGH_TILE(0, [x][y], [y][x]) }
void columnsLoaded(const REAL *in, REAL *out) { THROUGH_TILE(0, [y][x], [x][y]) }
void padded(const REAL *in, REAL *out) { THROUGH_TILE(1, [y][x], [x][y]) }

int main(void) {
  REAL *in = deviceArray(sizeof(REAL) * N * N), *out = deviceArray(sizeof(REAL) * N * N);
  copy(in, out), stridedStores(in, out), stridedLoads(in, out);
  columnsStored(in, out), columnsLoaded(in, out), padded(in, out);
}
