// A reduction variable of 16 MB.
// devices: vgpu cpu
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n = 4000000, *h = calloc(n, sizeof *h);
#pragma omp target teams distribute parallel for reduction(+ : h[:n])
  for (int i = 0; i < 100000; i++) h[i % 1000]++;
  printf("%d\n", h[0]);
}
