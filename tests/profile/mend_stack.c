// An array that is indexed by a variable cannot live in registers.
#include <stdio.h>

enum { N = 1 << 17 };
static float a[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) {
    float powers[64];
    for (int k = 0; k < 64; k++)
      powers[k] = a[i] + k; // finds: local-memory powers
    a[i] = powers[i % 64];
  }
  // remedy: compute each value where it is used
#else
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    a[i] = a[i] + i % 64;
#endif
  printf("%g\n", a[70]);
}
