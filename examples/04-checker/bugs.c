// Three classic mistakes. The argument picks one.
#include <stdio.h>
#include <string.h>

#define N 100

static int values[N];

static int stale(void) {
#pragma omp target teams distribute parallel for map(to: values)
  for (int i = 0; i < N; i++)
    values[i] = 1;
  return values[7];
}

static int bounds(void) {
  int sum = 0;
#pragma omp target teams distribute parallel for map(to: values[0:N - 1]) reduction(+: sum)
  for (int i = 0; i < N; i++)
    sum += values[i];
  return sum;
}

static int race(void) {
#pragma omp target parallel for map(tofrom: values)
  for (int i = 0; i < N; i++)
    values[i % 10]++;
  return values[7];
}

int main(int argc, char **argv) {
  const char *bug = argc > 1 ? argv[1] : "stale";
  printf("%d\n", !strcmp(bug, "race") ? race() : !strcmp(bug, "bounds") ? bounds() : stale());
}
