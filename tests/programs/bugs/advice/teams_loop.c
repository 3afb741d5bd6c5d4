// 'loop' takes no firstprivate, so a team's threads share the copy.
// says: add private(scratch)
// reports: 1
#include <assert.h>

int main(void) {
  int out[512], scratch = 7;
#ifndef MENDED
#pragma omp target teams loop firstprivate(scratch)
#else
#pragma omp target teams loop private(scratch)
#endif
  for (int i = 0; i < 512; i++) {
    scratch = 2 * i; // bug: race scratch
    out[i] = scratch;
  }
  assert(out[511] == 1022);
}
