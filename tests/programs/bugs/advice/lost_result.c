// A scalar is firstprivate on 'target'.
// says: add map(tofrom: found)
// reports: 1
#include <assert.h>

int main(void) {
  int found = 0;
#ifndef MENDED
#pragma omp target
#else
#pragma omp target map(tofrom: found)
#endif
  found = 7;
  assert(found == 7); // bug: stale found
}
