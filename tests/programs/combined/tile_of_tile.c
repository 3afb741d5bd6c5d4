// Two levels of tiling, as OpenMP 5.1 allows, visit each cell once.
#include <stdio.h>

int main(void) {
  long sum = 0;
#pragma omp target map(tofrom: sum)
#pragma omp tile sizes(2, 2)
#pragma omp tile sizes(4, 8)
  for (int row = 0; row < 32; row++)
    for (int column = 0; column < 64; column++)
      sum += row * 64 + column;
  printf("%ld\n", sum);
}
