// A team's array starts with no value.
// says: write it first
// reports: 1
#include <assert.h>

int main(void) {
  int total = 0;
#pragma omp target teams num_teams(4) reduction(+: total)
  {
#ifndef MENDED
    int bins[4];
#else
    int bins[4] = {0};
#endif
#pragma omp distribute parallel for
    for (int i = 0; i < 1000; i++)
#pragma omp atomic
      bins[i % 4]++; // bug: uninitialized bins
    total += bins[0];
  }
  assert(total == 250);
}
