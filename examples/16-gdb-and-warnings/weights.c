// Fills a matrix with weights that fall with the distance from its diagonal. It has two bugs.
#include <assert.h>
#include <math.h>
#include <stdio.h>

#define N 8
#ifdef PRIVATE
#define CLAUSE private(column)
#else
#define CLAUSE
#endif

static double weight(int row, int column) {
  const int distance = row - column;
  assert(distance >= 0);
  return 1 / (1 + sqrt(distance));
}

int main(void) {
  double weights[N][N];
  int column;
#pragma omp target parallel for map(from: weights) CLAUSE
  for (int row = 0; row < N; row++)
    for (column = 0; column < N; column++)
      weights[row][column] = weight(row, column);
  printf("%g\n", weights[0][4]);
}
