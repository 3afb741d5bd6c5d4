// A plain 'loop' over columns inside 'teams loop' over rows uses the threads.
// not: uncoalesced
#include <stdio.h>

enum { ROWS = 256, COLUMNS = 2048 };
static float grid[ROWS][COLUMNS];

int main(void) {
#pragma omp target data map(grid)
  {
#pragma omp target teams loop // baseline
    for (int row = 0; row < ROWS; row++)
#pragma omp loop
      for (int column = 0; column < COLUMNS; column++)
        grid[row][column] += 1;
#pragma omp target teams loop collapse(2) // slower: 0.25
    for (int row = 0; row < ROWS; row++)
      for (int column = 0; column < COLUMNS; column++)
        grid[row][column] += 1;
  }
  printf("%g\n", grid[ROWS - 1][COLUMNS - 1]);
}
