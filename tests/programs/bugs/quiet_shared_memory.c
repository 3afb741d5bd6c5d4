// With unified shared memory, what omp_target_alloc returns is a valid host pointer too.
// devices: vgpu
// flags: -fsanitize=offload
#include <omp.h>
#include <stdio.h>

#pragma omp requires unified_shared_memory

int main(void) {
  int device = omp_get_default_device();
  double *cell = omp_target_alloc(sizeof *cell, device);
  if (!cell)
    return 1;
#pragma omp target is_device_ptr(cell)
  *cell = 2.5;
  printf("cell %g\n", *cell);
  omp_target_free(cell, device);
  return 0;
}
