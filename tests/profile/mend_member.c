// Only one member of each struct is used.
#include <stdio.h>

enum { N = 1 << 18 };
static struct { double x, y, z, mass; } body[N];
static double mass[N], weight[N];

int main(void) {
#ifndef MENDED
#pragma omp target teams distribute parallel for map(to: body) map(from: weight)
  for (int i = 0; i < N; i++)
    weight[i] = body[i].mass + 1; // finds: uncoalesced body
  // remedy: keep 'mass' in an array of its own
#else
#pragma omp target teams distribute parallel for map(to: mass) map(from: weight)
  for (int i = 0; i < N; i++)
    weight[i] = mass[i] + 1;
#endif
  printf("%g\n", weight[7]);
}
