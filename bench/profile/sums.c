// Each thread sums one column, or one row, of an N by N matrix.
#include "Data.h"

void columns(const float *matrix, float *sums) {
#pragma omp target teams distribute parallel for is_device_ptr(matrix, sums)
  for (int column = 0; column < N; column++) {
    float sum = 0;
    for (int row = 0; row < N; row++)
      sum += matrix[row * N + column];
    sums[column] = sum;
  }
}

void rows(const float *matrix, float *sums) {
#pragma omp target teams distribute parallel for is_device_ptr(matrix, sums)
  for (int row = 0; row < N; row++) {
    float sum = 0;
    for (int column = 0; column < N; column++)
      sum += matrix[row * N + column];
    sums[row] = sum;
  }
}

int main(void) {
  float *matrix = deviceArray(4L * N * N), *sums = deviceArray(4 * N);
  columns(matrix, sums), rows(matrix, sums);
}
