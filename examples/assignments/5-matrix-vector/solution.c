// Multiplies a matrix by a vector.
#include <stdio.h>

enum { N = 512 };

static float matrix[N][N], vector[N], product[N];

static void multiply(void) {
#pragma omp target teams distribute map(to: matrix, vector) map(from: product)
  for (int row = 0; row < N; row++) {
    float sum = 0;
#pragma omp parallel for reduction(+: sum)
    for (int column = 0; column < N; column++)
      sum += matrix[row][column] * vector[column];
    product[row] = sum;
  }
}

int main(void) {
  for (int i = 0; i < N; i++) {
    vector[i] = i % 5;
    for (int j = 0; j < N; j++)
      matrix[i][j] = (i + 2 * j) % 7;
  }
  multiply();
  double weighted = 0;
  for (int i = 0; i < N; i++)
    weighted += (i + 1.0) * product[i];
  printf("%.0f %.0f %.0f\n", product[0], product[N - 1], weighted);
}
