// The section is one element short.
// says: widen the section
// reports: 1
#include <assert.h>
#include <stdlib.h>

int main(void) {
  int *p = malloc(10 * sizeof *p);
#ifndef MENDED
#pragma omp target teams distribute parallel for map(from: p[0:9])
#else
#pragma omp target teams distribute parallel for map(from: p[0:10])
#endif
  for (int i = 0; i < 10; i++) {
    p[i] = i; // bug: out-of-bounds p
    p[i] *= 2;
  }
  assert(p[8] == 16);
}
