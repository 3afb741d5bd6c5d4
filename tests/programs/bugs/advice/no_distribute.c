// Every team runs the whole loop.
// says: distribute parallel for
// never: atomic
// reports: 1
#include <assert.h>

int main(void) {
  int v[100] = {0};
#pragma omp target teams
#ifndef MENDED
#pragma omp parallel for
#else
#pragma omp distribute parallel for
#endif
  for (int i = 0; i < 100; i++)
    v[i] += 1; // bug: race v
  assert(v[7] == 1);
}
