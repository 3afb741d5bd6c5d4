// Fills a matrix, and sums its rows.
#include <stdio.h>

#define N 64

static float matrix[N][N], sums[N];

int main(void) {
#pragma omp target teams loop collapse(2)
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      matrix[row][column] = row + column;

#pragma omp target teams loop
  for (int row = 0; row < N; row++) {
    float sum = 0;
#pragma omp loop bind(parallel) reduction(+: sum)
    for (int column = 0; column < N; column++)
      sum += matrix[row][column];
    sums[row] = sum;
  }
  printf("the last row sums to %g\n", sums[N - 1]);
}
