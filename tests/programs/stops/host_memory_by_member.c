// Unoptimised, the virtual GPU stops at an access to host memory, as a GPU does.
// devices: vgpu
// flags: -O0
// aborts: mapped
#include <stdio.h>
#include <stdlib.h>

struct Vector { int count; double *val; };

int main(void) {
  struct Vector v = {40, calloc(40, sizeof(double))};
#pragma omp target
  for (int i = 0; i < v.count; i++)
    v.val[i] = i;
  printf("%g\n", v.val[9]);
  return 0;
}
