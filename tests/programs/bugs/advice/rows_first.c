// Nothing attaches rows that are mapped before their table.
// says: map what holds the pointer first
// reports: 1
#include <assert.h>
#include <stdlib.h>

int main(void) {
  int **a = malloc(2 * sizeof *a);
#ifdef MENDED
#pragma omp target enter data map(alloc: a[:2])
#endif
  for (int row = 0; row < 2; row++) {
    a[row] = calloc(4, sizeof **a);
#pragma omp target enter data map(to: a[row][:4])
  }
#pragma omp target map(to: a[:2])
  for (int i = 0; i < 2; i++)
    a[i][3] = 1; // bug: unmapped a
  for (int row = 0; row < 2; row++) {
#pragma omp target exit data map(from: a[row][:4])
  }
#pragma omp target exit data map(release: a[:2])
  assert(a[1][3] == 1);
}
