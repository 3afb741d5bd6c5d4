// A GPU cannot call the host's code.
// says: indirect
// reports: 1
#include <assert.h>

static int twice(int x) { return 2 * x; }
#ifdef MENDED
#pragma omp declare target enter(twice) indirect
#endif

int main(void) {
  int value = 4, (*step)(int) = twice;
#pragma omp target map(value)
  value = step(value); // bug: unmapped step
  assert(value == 8);
}
