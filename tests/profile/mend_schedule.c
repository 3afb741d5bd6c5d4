// Each thread gets a run of 32 iterations.
#include <stdio.h>

enum { N = 1 << 20 };
static float a[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for schedule(static, 32) num_teams(128)
  for (int i = 0; i < N; i++)
    a[i] += i; // finds: uncoalesced a
  // remedy: schedule(static, 1)
#else
#pragma omp target teams distribute parallel for schedule(static, 1) num_teams(128)
  for (int i = 0; i < N; i++)
    a[i] += i;
#endif
  printf("%g\n", a[7]);
}
