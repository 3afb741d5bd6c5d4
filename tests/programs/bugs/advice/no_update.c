// The data stays on the device.
// says: target update from(a)
// reports: 1
#include <assert.h>

int main(void) {
  int a[2] = {0};
#pragma omp target data map(to: a)
  {
#pragma omp target
    for (int i = 0; i < 2; i++)
      a[i] = 5;
#ifdef MENDED
#pragma omp target update from(a)
#endif
    const int first = a[0]; // bug: stale a
    assert(first + a[1] == 10);
  }
}
