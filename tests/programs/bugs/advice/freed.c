// The next allocation takes the place of one that is still mapped.
// says: 'old' was freed here
// never: target update
// reports: 1
#include <assert.h>
#include <stdlib.h>

int main(void) {
  int *old = calloc(500, sizeof *old), got;
#pragma omp target enter data map(to: old[0:500])
#ifdef MENDED
#pragma omp target exit data map(delete: old[0:500])
#endif
  free(old);
  int *fresh = malloc(500 * sizeof *fresh);
  fresh[0] = 1;
#pragma omp target map(to: fresh[0:500]) map(from: got) // bug: unmapped fresh
  got = fresh[0];
  assert(got == 1);
}
