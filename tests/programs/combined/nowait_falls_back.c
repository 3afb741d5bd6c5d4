// A deferred region that falls back to the host ends, as it must on a machine without the GPU.
// environment: OMP_TARGET_OFFLOAD=disabled
#include <stdio.h>
int main(void) {
  int a[100];
#pragma omp target teams distribute parallel for nowait map(from : a)
  for (int i = 0; i < 100; i++) a[i] = i;
#pragma omp taskwait
  printf("%d\n", a[99]);
}
