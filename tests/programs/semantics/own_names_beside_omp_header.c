// <omp.h> brings <stdlib.h> along, but a program may still use its names for things of its own.
#include <assert.h>
#include <omp.h>

enum operation { add, div };
static double random(double seed) { return seed / 2; }
int abs = 3, uint = 4;

int main(void) {
  double half = 0;
#pragma omp target map(from: half)
  half = random(5);
  assert(half == 2.5 && div == 1 && abs + uint == 7);
}
