// Loops that `cpu` interleaves or vectorises, and loops like them whose order it must keep.
#include <math.h>
#include <stdio.h>

enum { N = 83 };
static float a[N * N], b[N * N], c[N * N];
static double x[N * N];

/// Each iteration reads what it has just written, and the inner loop may not run at all.
static int product(int n, int depth, const float *left, const float *right, float *out) {
#pragma omp target teams distribute parallel for collapse(2) num_teams(3) map(to: left[:N * N], right[:N * N]) map(out[:N * N])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      out[i * n + j] = j;
      float sum = 0;
      for (int k = 0; k < depth; k++)
        sum += left[i * n + k] * right[k * n + j] + out[i * n + j];
      out[i * n + j] += sum;
    }
  int wrong = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int sum = j;
      for (int k = 0; k < depth; k++)
        sum += (int)left[i * n + k] * (int)right[k * n + j] + j;
      wrong += out[i * n + j] != sum;
    }
  return wrong;
}

int main(void) {
  for (int i = 0; i < N * N; i++) {
    a[i] = i % 7 - 2;
    b[i] = i % 11 - 4;
    x[i] = i % 5 == 4 ? NAN : i * 37 % 1001 - 300;
  }
  printf("%d %d %d wrong\n", product(N, N, a, b, c), product(5, 5, a, b, c), product(N, 0, a, b, c));

  double most = -1, least = 1, mostByCall = -1;
#pragma omp target teams distribute parallel for reduction(max: most, mostByCall) reduction(min: least)
  for (int i = 0; i < N * N; i++) {
    if (x[i] > most)
      most = x[i];
    least = least > x[i] ? x[i] : least;
    mostByCall = fmax(x[i], mostByCall);
  }
  printf("past the NaNs: %g %g %g\n", most, least, mostByCall);

  // The iterations of one thread use the same private array, and the same copy of a section.
  int scratch[4], counts[4] = {0}, *bins = counts;
#pragma omp target teams distribute parallel for private(scratch)
  for (int i = 0; i < N * N; i++) {
    scratch[(int)a[i] & 3] = i;
    c[i] = scratch[i % 7 - 2 & 3];
  }
#pragma omp target teams distribute parallel for simd reduction(+: bins[:4])
  for (int i = 0; i < N * N; i++)
    bins[(c[i] == i) + i % 2]++;
  printf("bins: %d %d %d %d\n", counts[0], counts[1], counts[2], counts[3]);

#pragma omp target parallel for num_threads(1)
  for (int i = 1; i < N * N; i++)
    c[i] = c[i - 1] + 2;
  printf("one thread: %g\n", c[N * N - 1]);
}
