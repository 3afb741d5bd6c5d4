// devices: vgpu cpu
// A nowait kernel runs while the host goes on: here it cannot end until the host has.
#include <assert.h>

#pragma omp requires unified_shared_memory

int main(void) {
  int go = 0, done = 0;
#pragma omp target map(go, done) nowait
  {
    int seen;
    do {
#pragma omp atomic read acquire
      seen = go;
    } while (!seen);
    done = seen;
  }
#pragma omp atomic write release
  go = 7;
#pragma omp taskwait
  assert(done == 7);
  return 0;
}
