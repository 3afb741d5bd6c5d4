// A barrier cannot stand in a worksharing loop.
// says: second array
// never: barrier
// reports: 1
#include <assert.h>

int main(void) {
  int a[65] = {[8] = 1}, b[65];
#pragma omp target parallel for
  for (int i = 0; i < 64; i++) {
    const int right = a[i + 1];
#ifndef MENDED
    a[i] = right; // bug: race a
#else
    b[i] = right;
#endif
  }
  assert(b[7] == 1);
}
