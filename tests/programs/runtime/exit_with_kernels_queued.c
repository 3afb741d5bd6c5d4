// exit() while nowait kernels are queued ends the program cleanly, with its output.
#include <stdio.h>
#include <stdlib.h>
static double a[100][100];
int main(void) {
  for (int k = 0; k < 100; k++) {
#pragma omp target teams distribute parallel for nowait map(a[k:1])
    for (int i = 0; i < 100; i++)
      for (int j = 0; j < 2000; j++) a[k][i] += j;
  }
  puts("bye");
  exit(0);
}
