// Sibling tasks run in any order.
// says: depend(inout: value)
// reports: 1
#include <assert.h>

int main(void) {
  int value = 1;
#pragma omp target parallel num_threads(4) map(value)
#pragma omp single
  {
#ifndef MENDED
#pragma omp task
#else
#pragma omp task depend(inout: value)
#endif
    value *= 10;
#ifndef MENDED
#pragma omp task
#else
#pragma omp task depend(inout: value)
#endif
    value += 5; // bug: race value
  }
  assert(value == 15);
}
