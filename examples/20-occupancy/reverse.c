// Reverses each block of an array.
#include <stdio.h>

enum { N = 1 << 23, BLOCK = 8192 };

static float a[N];

int main(void) {
  a[0] = 1;
#pragma omp target teams distribute thread_limit(THREADS)
  for (int first = 0; first < N; first += BLOCK) {
    float block[BLOCK];
#pragma omp parallel for
    for (int i = 0; i < BLOCK; i++)
      block[i] = a[first + i];
#pragma omp parallel for
    for (int i = 0; i < BLOCK; i++)
      a[first + i] = block[BLOCK - 1 - i];
  }
  printf("%g\n", a[BLOCK - 1]);
}
