// Divides each row of a matrix by its first element, in two ways.
#include <stdio.h>

#define N 64

static double matrix[N][N], result[N][N], pivot[N];

static void inOneLoop(void) {
#pragma omp target teams distribute parallel for collapse(2) map(to: matrix) map(from: result)
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      result[row][column] = matrix[row][column] / matrix[row][0];
}

static void rowByRow(void) {
#pragma omp target teams distribute map(to: matrix) map(from: result, pivot)
  for (int row = 0; row < N; row++) {
    pivot[row] = matrix[row][0]; // serial code: once for the team
#pragma omp parallel for
    for (int column = 0; column < N; column++)
      result[row][column] = matrix[row][column] / pivot[row];
  }
}

int main(void) {
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      matrix[row][column] = row + column + 1;
  inOneLoop();
  printf("in one loop: %g\n", result[3][6]);
  rowByRow();
  printf("row by row:  %g\n", result[3][6]);
}
