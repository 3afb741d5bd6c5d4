// Under unified_shared_memory the kernel sees the host's 'gain', so there is nothing to warn of.
// devices: vgpu
// flags: -Wall -Werror
#include <stdio.h>
#pragma omp requires unified_shared_memory

int gain = 1;
static int amplify(int x) { return gain * x; }

int main(void) {
  int result;
  gain = 10;
#pragma omp target map(from : result)
  result = amplify(3);
  printf("%d\n", result);
  return 0;
}
