// A block of variants defines functions again. One for a machine that is not in use is not read.
#include <assert.h>

int where(void) { return 0; }

#pragma omp begin declare variant match(device={kind(nohost)})
static inline int only_there(void) { return 4; }
int where(void) { return 1 + only_there(); }
#pragma omp begin declare variant match(construct={parallel})
int where(void) { return 2; }
#pragma omp end declare variant
#pragma omp end declare variant

#pragma omp begin declare variant match(device={arch(abacus)})
int where(void) { asm("beads"); }
#pragma omp begin declare variant match(construct={simd})
this is not C
#pragma omp end declare variant
#pragma omp end declare variant

int main(void) {
  int serial, parallel;
#pragma omp target map(from: serial, parallel)
  {
    serial = where();
#pragma omp parallel num_threads(1)
    parallel = where();
  }
  assert(where() == 0 && serial == 5 && parallel == 2);
}
