// A private copy starts with no value.
// says: firstprivate(scale)
// reports: 1
#include <assert.h>

int main(void) {
  double scale = 2, v[100];
#ifndef MENDED
#pragma omp target teams distribute parallel for private(scale)
#else
#pragma omp target teams distribute parallel for firstprivate(scale)
#endif
  for (int i = 0; i < 100; i++) {
    v[i] = scale * i; // bug: uninitialized scale
    v[i] += scale;
  }
  assert(v[7] == 16);
}
