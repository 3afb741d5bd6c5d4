// A pointer past a section is not translated.
// says: give the kernel the length
// reports: 1
#include <assert.h>
#include <stdlib.h>

int main(void) {
  int *first = calloc(10, sizeof *first), *end = first + 10;
#pragma omp target map(first[:10])
#ifndef MENDED
  for (int *p = first; p < end; p++) // bug: unmapped end
#else
  for (int *p = first; p < first + 10; p++)
#endif
    *p = 1;
  assert(end[-1] == 1);
}
