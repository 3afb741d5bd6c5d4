// A device function's static variable needs no map, whatever lies next to it.
// devices: vgpu
// flags: -fsanitize=offload
#include <stdio.h>
#pragma omp declare target
int step = 1;
int next(void) { static int last = 10; return last += step; }
#pragma omp end declare target
int main(void) {
  int r;
#pragma omp target map(from : r)
  { next(); r = next(); }
  printf("%d\n", r);
}
