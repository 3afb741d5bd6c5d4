// A grid of 3 rows and 8 columns, for 12 threads. Each cell notes which thread filled it.
#include <omp.h>
#include <stdio.h>

#define ROWS 3
#define COLUMNS 8

int main(void) {
  int owner[ROWS][COLUMNS];

#pragma omp target parallel for collapse(DEPTH) num_threads(12) map(from: owner)
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      owner[row][column] = omp_get_thread_num();

  for (int row = 0; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++)
      printf("%3d", owner[row][column]);
    printf("\n");
  }
}
