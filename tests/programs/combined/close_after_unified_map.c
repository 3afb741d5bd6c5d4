// Data that is present gets no second copy, whatever the hint.
// devices: vgpu
#include <assert.h>
#pragma omp requires unified_shared_memory

int main(void) {
  int a[1] = {7}, seen = 0;
#pragma omp target data map(to : a)
#pragma omp target map(present, close, alloc : a) map(from : seen)
  seen = a[0];
  assert(seen == 7);
}
