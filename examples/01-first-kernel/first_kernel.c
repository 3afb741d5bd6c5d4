// A first kernel: add up a million numbers on the device.
#include <stdio.h>

int main(void) {
  long sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 1; i <= 1000000; i++)
    sum += i;
  printf("1 + 2 + ... + 1000000 = %ld\n", sum);
}
