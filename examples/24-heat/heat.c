// Heat spreads into a square plate from its top edge. -DVERSION=1 to 4 picks how far it is tuned.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define N 256
#define STEPS 200

typedef double Row[N];

// Each inner point becomes the mean of its four neighbours.
static void relax(Row *old, Row *new) {
#if VERSION < 3
#pragma omp target teams distribute parallel for map(to: old[0:N]) map(tofrom: new[0:N])
#else
#pragma omp target teams distribute parallel for collapse(2)
#endif
  for (int y = 1; y < N - 1; y++)
    for (int x = 1; x < N - 1; x++)
      new[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
}

static double largestChange(Row *old, Row *new) {
  double change = 0;
#if VERSION < 4
#pragma omp target update from(old[0:N], new[0:N])
#else
#pragma omp target teams distribute parallel for collapse(2) reduction(max: change)
#endif
  for (int y = 1; y < N - 1; y++)
    for (int x = 1; x < N - 1; x++)
      change = fmax(change, fabs(new[y][x] - old[y][x]));
  return change;
}

int main(void) {
  Row *plate = calloc(N, sizeof(Row)), *spare = calloc(N, sizeof(Row));
  for (int x = 0; x < N; x++)
    plate[0][x] = spare[0][x] = 100;

  double change = 0, start = omp_get_wtime();
#if VERSION >= 2
#pragma omp target data map(tofrom: plate[0:N]) map(to: spare[0:N])
#endif
  for (int step = 2; step <= STEPS; step += 2) {
    relax(plate, spare);
    relax(spare, plate);
    if (step % 20 == 0)
      change = largestChange(spare, plate);
  }
  double time = omp_get_wtime() - start;

  printf("temperature %.6f, last change %.6f, %.1f ms\n", plate[10][N / 2], change, 1000 * time);
  free(plate);
  free(spare);
}
