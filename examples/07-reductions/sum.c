// 1 + 1/2 + 1/3 + ..., in single precision so that the order of the additions shows.
#include <stdio.h>

#define N 1000000

static float onDevice(int teams, int threads) {
  float sum = 0;
#pragma omp target teams distribute parallel for reduction(+: sum) \
    num_teams(teams) num_threads(threads)
  for (int i = 1; i <= N; i++)
    sum += 1.0f / i;
  return sum;
}

int main(void) {
  double precise = 0;
  for (int i = 1; i <= N; i++)
    precise += 1.0 / i;
  printf("in double precision   %.6f\n", precise);
  printf("1 team  x   1 thread  %.6f\n", onDevice(1, 1));
  printf("1 team  x  32 threads %.6f\n", onDevice(1, 32));
  printf("8 teams x 128 threads %.6f\n", onDevice(8, 128));
  printf("8 teams x 128 threads %.6f\n", onDevice(8, 128));
}
