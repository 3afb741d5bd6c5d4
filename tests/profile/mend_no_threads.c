// Each team has one thread.
#include <stdio.h>

enum { N = 1 << 20 };
static float a[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute // finds: idle-lanes -
  for (int i = 0; i < N; i++)
    a[i] += i;
  // remedy: add 'parallel for'
#else
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    a[i] += i;
#endif
  printf("%g\n", a[7]);
}
