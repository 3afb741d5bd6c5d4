// The kernel adds to values that were never sent.
// says: use map(tofrom: v)
// reports: 1
#include <assert.h>

int main(void) {
  int v[2] = {1, 2};
#ifndef MENDED
#pragma omp target map(from: v)
#else
#pragma omp target map(tofrom: v)
#endif
  {
    v[0] += 1; // bug: uninitialized v
    v[1] += 1;
  }
  assert(v[1] == 3);
}
