// With offloading disabled, all runs on the host, whatever the default device is.
// environment: OMP_TARGET_OFFLOAD=disabled OMP_DEFAULT_DEVICE=2
#include <omp.h>
#include <stdio.h>

int main(void) {
  int *scratch = omp_target_alloc(64, omp_get_default_device()), x = 0;
#pragma omp target map(tofrom : x)
  x = 1;
  omp_target_free(scratch, omp_get_default_device());
  printf("%d\n", x);
  return 0;
}
