// Transformations apply to the loops that others generate, and leave their variables as C would.
#include <assert.h>

int main(void) {
  int order[7][10], next = 0, i = -1, j = -1, position = 0;
#pragma omp target map(order, next, i, j)
#pragma omp unroll partial(2)
#pragma omp tile sizes(2, 1)
#pragma omp tile sizes(2, 4)
  for (i = 0; i < 7; i++)
    for (j = 0; j < 10; j++) order[i][j] = next++;
  assert(i == 7 && j == 10 && next == 70);
  assert(order[1][0] == 4 && order[2][0] == 8 && order[0][4] == 16 && order[4][0] == 40);

#pragma omp tile sizes(2, 2)
  for (i = 5; i < next - 70; i++)
    for (j = 0; j < 3; j++) next++;
  assert(i == 5 && j == 10);

#pragma omp target parallel for collapse(2) linear(position : 5) map(order)
  for (int row = 0; row < 7; row++)
#pragma omp unroll partial(5)
    for (int column = 0; column < 10; column++) order[row][column] = position++;
  for (int k = 0; k < 70; k++) assert(order[k / 10][k % 10] == k);
  assert(position == 70);
}
