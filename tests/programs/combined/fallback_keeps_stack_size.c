// A region that falls back to the host inside a parallel region has the stack that OMP_STACKSIZE gives.
// devices: vgpu cpu sm_90
// environment: OMP_STACKSIZE=256M
#include <stdio.h>
__attribute__((noinline)) static int work(void) {
  int result;
#pragma omp target if (0) map(from : result)
  {
    volatile char scratch[32 << 20];
    for (int i = (32 << 20) - 1; i >= 0; i -= 4096) scratch[i] = 1;
    result = scratch[4095];
  }
  return result;
}
int main(void) {
#pragma omp parallel num_threads(2)
#pragma omp masked filter(1)
  printf("%d\n", work());
}
