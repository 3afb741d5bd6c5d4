// Only a GPU's dealing gives one element's terms to several threads.
// says: collapse(2)
// reports: 1
#include <assert.h>

int main(void) {
  int c[8][8] = {0};
#ifndef MENDED
#pragma omp target teams distribute parallel for collapse(3)
#else
#pragma omp target teams distribute parallel for collapse(2)
#endif
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      for (int k = 0; k < 64; k++)
        c[i][j] += k; // bug: race c
  assert(c[2][3] == 2016);
}
