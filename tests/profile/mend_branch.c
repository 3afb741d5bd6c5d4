// One lane in eight has work.
#include <stdio.h>

enum { N = 1 << 18 };
static float a[N];

static float work(float x, float step) {
  for (int k = 0; k < 2000; k++)
    x = x * step + 1;
  return x;
}

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    if (i % 8 == 0) // finds: idle-lanes -
      a[i] = work(a[i], 0.5f);
  // remedy: give each case a loop of its own
#else
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i += 8)
    a[i] = work(a[i], 0.5f);
#endif
  printf("%g\n", a[16]);
}
