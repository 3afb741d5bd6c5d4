// Tasks take part in their loop's reduction, so nothing races.
// devices: vgpu
// flags: -fsanitize=offload
#include <stdio.h>

int main(void) {
  long cubes = 0;
#pragma omp target map(tofrom: cubes)
#pragma omp parallel for reduction(task, +: cubes) num_threads(4)
  for (int k = 1; k <= 10; k++) {
#pragma omp task in_reduction(+: cubes)
    cubes += k * k * k;
  }
  printf("cubes %ld\n", cubes);
  return 0;
}
