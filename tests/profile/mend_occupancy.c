// A large array leaves room for few teams, and each has one warp.
#include <stdio.h>

enum { N = 1 << 22, PART = 8192 };
static float a[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute thread_limit(32) // finds: low-occupancy -
  for (int first = 0; first < N; first += PART) {
    float part[PART];
#pragma omp parallel for
    for (int i = 0; i < PART; i++)
      part[i] = a[first + i] + i;
#pragma omp parallel for
    for (int i = 0; i < PART; i++)
      a[first + i] += part[PART - 1 - i];
  }
  // remedy: give it more threads with 'thread_limit'
#else
#pragma omp target teams distribute thread_limit(512)
  for (int first = 0; first < N; first += PART) {
    float part[PART];
#pragma omp parallel for
    for (int i = 0; i < PART; i++)
      part[i] = a[first + i] + i;
#pragma omp parallel for
    for (int i = 0; i < PART; i++)
      a[first + i] += part[PART - 1 - i];
  }
#endif
  printf("%g\n", a[7]);
}
