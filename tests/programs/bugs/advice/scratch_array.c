// All threads work in one scratch array.
// says: add private(pair)
// never: reduction
// reports: 1
#include <assert.h>

int main(void) {
  int pair[2], out[64];
#ifndef MENDED
#pragma omp target teams distribute parallel for
#else
#pragma omp target teams distribute parallel for private(pair)
#endif
  for (int i = 0; i < 64; i++) {
    pair[0] = i; // bug: race pair
    pair[1] = 2;
    out[i] = pair[0] * pair[1];
  }
  assert(out[9] == 18);
}
