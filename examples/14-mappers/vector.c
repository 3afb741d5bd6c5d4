// A mapper says once how a struct travels, together with the array that it points to.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int length;
  double *data;
} Vector;

#pragma omp declare mapper(Vector v) map(v, v.data[0:v.length])

int main(void) {
  Vector squares = {100, malloc(100 * sizeof(double))};
  for (int i = 0; i < squares.length; i++)
    squares.data[i] = i;

#pragma omp target teams distribute parallel for map(tofrom: squares)
  for (int i = 0; i < squares.length; i++)
    squares.data[i] *= squares.data[i];

  printf("12 squared is %g\n", squares.data[12]);
  free(squares.data);
}
