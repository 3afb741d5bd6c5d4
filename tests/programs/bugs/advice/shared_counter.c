// The inner loop's variable is shared.
// says: add private(j) to the directive at line
// never: reduction
// reports: 1
#include <assert.h>

int main(void) {
  int j, a[32][32];
#ifndef MENDED
#pragma omp target teams distribute parallel for
#else
#pragma omp target teams distribute parallel for private(j)
#endif
  for (int i = 0; i < 32; i++)
    for (j = 0; j < 32; j++) // bug: race j
      a[i][j] = j;
  assert(a[5][7] == 7);
}
