// Each team has its own copy of a groupprivate variable, also in the functions that it calls.
#include <assert.h>
#include <omp.h>

static int tile[64];
#pragma omp groupprivate(tile)

static int mirrored(int i) { return tile[63 - i]; }

int main(void) {
  for (int onDevice = 0; onDevice < 2; onDevice++) {
    int out[8][64];
#pragma omp target teams distribute num_teams(2) map(from: out) if(target: onDevice)
    for (int row = 0; row < 8; row++) {
      static int first;
#pragma omp groupprivate(first)
      first = 100 * row;
#pragma omp parallel for
      for (int i = 0; i < 64; i++)
        tile[i] = first + i;
#pragma omp parallel for
      for (int i = 0; i < 64; i++)
        out[row][i] = mirrored(i);
    }
    for (int i = 0; i < 8 * 64; i++)
      assert(out[i / 64][i % 64] == i / 64 * 100 + 63 - i % 64);
  }
}
