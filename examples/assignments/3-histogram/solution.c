// Counts how often each face of a die comes up.
#include <stdio.h>

enum { THROWS = 1000000, FACES = 6 };

static unsigned char throws[THROWS];

int main(void) {
  unsigned state = 1;
  for (int i = 0; i < THROWS; i++) {
    state = state * 1664525 + 1013904223;
    throws[i] = (state >> 16) % FACES;
  }
  int counts[FACES] = {0};
#pragma omp target teams distribute parallel for map(to: throws) reduction(+: counts)
  for (int i = 0; i < THROWS; i++)
    counts[throws[i]]++;
  for (int face = 0; face < FACES; face++)
    printf("%d: %d\n", face + 1, counts[face]);
}
