// Evaluates a polynomial of TERMS terms at each element.
#include <stdio.h>

enum { N = 1 << 21 };

static float x[N], y[N];

int main(void) {
#pragma omp target teams distribute parallel for map(to: x) map(from: y)
  for (int i = 0; i < N; i++) {
    float sum = 1;
#pragma omp unroll full
    for (int term = 0; term < TERMS; term++)
      sum = sum * x[i] + 1;
    y[i] = sum;
  }
  printf("%g\n", y[0]);
}
