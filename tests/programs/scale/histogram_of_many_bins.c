// A histogram of 100,000 bins by an array-section reduction.
// devices: vgpu cpu
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int bins = 100000;
  long *count = calloc(bins, sizeof *count);
#pragma omp target teams distribute parallel for reduction(+ : count[ : bins])
  for (int i = 0; i < 300000; i++)
    count[i % bins]++;
  printf("%ld %ld\n", count[0], count[bins - 1]);
  return 0;
}
