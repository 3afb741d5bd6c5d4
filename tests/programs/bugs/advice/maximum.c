// The operator of the reduction follows from the code.
// says: add reduction(max: top)
// reports: 1
#include <assert.h>

int main(void) {
  int top = 0;
#ifndef MENDED
#pragma omp target teams distribute parallel for map(top)
#else
#pragma omp target teams distribute parallel for reduction(max: top)
#endif
  for (int i = 0; i < 64; i++)
    if (i % 50 > top) // bug: race top
      top = i % 50;
  assert(top == 49);
}
