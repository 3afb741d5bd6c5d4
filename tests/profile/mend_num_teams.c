// The clause was written for a smaller machine.
#include <stdio.h>

enum { N = 1 << 20 };
static float a[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for num_teams(8) // finds: few-teams -
  for (int i = 0; i < N; i++)
    a[i] += i;
  // remedy: drop 'num_teams'
#else
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    a[i] += i;
#endif
  printf("%g\n", a[7]);
}
