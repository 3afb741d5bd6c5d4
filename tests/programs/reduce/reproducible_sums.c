// The same terms give the same bits, however the work is shared out, on the host as on a device.
// flags: -fopenmp-reproducible-reductions
#include <float.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 30, COLUMNS = 100, N = ROWS * COLUMNS };
static double x[N];

static double flat(double sum, int teams, int threads) {
#pragma omp target teams distribute parallel for simd reduction(+: sum) num_teams(teams) thread_limit(threads)
  for (int i = 0; i < N; i++)
    sum += x[i];
  return sum;
}

static double chunked(double sum, int teams, int threads, int isOnDevice) {
#pragma omp target teams distribute parallel for reduction(+: sum) num_teams(teams) thread_limit(threads) \
    dist_schedule(static, 700) schedule(dynamic, 3) if(target: isOnDevice)
  for (int i = N - 1; i >= 0; i--)
    sum = x[i] + sum;
  return sum;
}

static double nested(double sum, int teams, int threads, int isOnDevice) {
#pragma omp target teams distribute reduction(+: sum) num_teams(teams) thread_limit(threads) if(isOnDevice)
  for (int row = 0; row < ROWS; row++) {
    if (row == teams) {
#pragma omp simd reduction(+: sum)
      for (int column = 0; column < COLUMNS; column++)
        sum -= -x[row * COLUMNS + column];
      continue;
    }
    sum += x[row * COLUMNS];
#pragma omp parallel for reduction(+: sum)
    for (int column = 1; column < COLUMNS; column++)
      sum += x[row * COLUMNS + column];
  }
  return sum;
}

static double byThreadNumber(double sum, int threads, int isOnDevice) {
#pragma omp target parallel reduction(+: sum) num_threads(threads) if(target: isOnDevice)
  for (int i = omp_get_thread_num(); i < N; i += omp_get_num_threads())
    sum += x[i];
  return sum;
}

static double onHost(double sum, int threads) {
#pragma omp parallel num_threads(threads)
#pragma omp for reduction(+: sum) schedule(guided) nowait
  for (int i = 0; i < N; i++)
    sum += x[i];
  return sum;
}

static void show(const char *name, double first) {
  const double sums[] = {
      flat(first, 1, 1),        flat(first, 7, 33),           flat(first, 70, 5),
      chunked(first, 3, 70, 1), chunked(first, 2, 1, 0),      nested(first, 4, 37, 1),
      nested(first, 2, 1, 0),   byThreadNumber(first, 65, 1), byThreadNumber(first, 3, 0),
      onHost(first, 1),         onHost(first, 3)};
  printf("%s: %a\n", name, sums[0]);
  for (size_t way = 1; way < sizeof sums / sizeof *sums; way++)
    if (memcmp(&sums[way], &sums[0], sizeof *sums) != 0)
      printf("  but way %zu gives %a\n", way, sums[way]);
}

/// Terms of both signs, with exponents from `lowest` over a range of `spread`.
static void fill(int lowest, int spread) {
  unsigned long state = 1;
  for (int i = 0; i < N; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    x[i] = ldexp((double)((long)state >> 11), lowest + (int)(state >> 20 & 0xffff) % spread - 52);
  }
}

int main(void) {
  fill(0, 10);
  show("similar", 0.1);
  fill(-1000, 2000);
  show("every size", 0);
  fill(-1074, 40);
  show("subnormal", 0);

  fill(0, 1);
  for (int i = 0; i < N / 2; i++)
    x[N - 1 - i] = -x[i];
  show("cancelling", 0x1p-70);

  memset(x, 0, sizeof x);
  x[5] = 0x1p-53;
  show("a tie", 1);
  x[N - 1] = 0x1p-79;
  show("past a tie", 1);
  x[0] = x[1] = DBL_MAX;
  show("overflow", 0);
  show("overflow on the way only", -DBL_MAX);
  x[300] = -INFINITY;
  show("infinite", 0);
  x[2000] = INFINITY;
  show("both infinities", 0);

  // Added one by one in float, the ones would be lost.
  float big = 0x1p24f;
  double count = 0;
  int odd = 0;
#pragma omp target teams distribute parallel for reduction(+: big, odd, count) collapse(2)
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < i; j++)
      big += 1, count++, odd += j % 2;
  printf("%.1f %.1f %d\n", big, count, odd);
}
