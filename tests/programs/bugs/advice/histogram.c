// A whole array is reduced.
// says: add reduction(+: bins)
// reports: 1
#include <assert.h>

int main(void) {
  int bins[4] = {0};
#ifndef MENDED
#pragma omp target teams distribute parallel for
#else
#pragma omp target teams distribute parallel for reduction(+: bins)
#endif
  for (int i = 0; i < 64; i++)
    bins[i % 4]++; // bug: race bins
  assert(bins[1] == 16);
}
