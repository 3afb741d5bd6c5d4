// The data is on one device, and the kernel on another.
// says: on device 1, and the newer value came from device 0
// never: target update
// reports: 1
#include <assert.h>

int main(void) {
  int a[8] = {0};
#pragma omp target data map(a) device(1)
#ifndef MENDED
#pragma omp target
#else
#pragma omp target device(1)
#endif
  a[5] = 5;
  assert(a[5] == 5); // bug: stale a
}
