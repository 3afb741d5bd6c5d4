// The host does not wait for its kernel.
// says: #pragma omp taskwait
// reports: 1
#include <assert.h>

int main(void) {
  int a[4] = {0};
#pragma omp target nowait
  a[1] = 3;
#ifdef MENDED
#pragma omp taskwait
#endif
  assert(a[1] == 3); // bug: race a
}
