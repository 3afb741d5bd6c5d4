// Exclusive prefix sums, by one team and by several.
#include <stdio.h>

enum { N = 12, BLOCK = 4, BLOCKS = N / BLOCK };

static int lengths[N] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}, starts[N];

static void byOneTeam(void) {
  int total = 0;
#pragma omp target parallel for reduction(inscan, +: total) map(to: lengths) map(from: starts)
  for (int i = 0; i < N; i++) {
    starts[i] = total;
#pragma omp scan exclusive(total)
    total += lengths[i];
  }
}

static void byManyTeams(void) {
  int sums[BLOCKS], firsts[BLOCKS], total = 0;
#pragma omp target data map(to: lengths) map(from: starts) map(alloc: sums, firsts)
  {
#pragma omp target teams distribute
    for (int block = 0; block < BLOCKS; block++) {
      int sum = 0;
#pragma omp parallel for reduction(+: sum)
      for (int i = block * BLOCK; i < (block + 1) * BLOCK; i++)
        sum += lengths[i];
      sums[block] = sum;
    }
#pragma omp target parallel for reduction(inscan, +: total)
    for (int block = 0; block < BLOCKS; block++) {
      firsts[block] = total;
#pragma omp scan exclusive(total)
      total += sums[block];
    }
#pragma omp target teams distribute
    for (int block = 0; block < BLOCKS; block++) {
      int sum = firsts[block];
#pragma omp parallel for reduction(inscan, +: sum)
      for (int i = block * BLOCK; i < (block + 1) * BLOCK; i++) {
        starts[i] = sum;
#pragma omp scan exclusive(sum)
        sum += lengths[i];
      }
    }
  }
}

static void show(const char *title) {
  printf("%-11s", title);
  for (int i = 0; i < N; i++)
    printf("%3d", starts[i]);
  printf("\n");
}

int main(void) {
  byOneTeam();
  show("one team");
  byManyTeams();
  show("many teams");
}
