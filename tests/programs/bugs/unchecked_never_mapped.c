// devices: vgpu
// aborts: dereferenced 'x', which points to memory that was never mapped
// Even without the checker, a kernel cannot use a pointer to the host's memory.
#include <stdlib.h>

int main(void) {
  double *x = calloc(100, sizeof *x);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 100; i++)
    x[i] = i;
}
