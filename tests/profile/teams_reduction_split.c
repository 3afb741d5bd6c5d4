// A maximum by 'teams reduction' around an inner 'distribute parallel for' costs about what the
// combined form does.
#include <stdio.h>

enum { N = 10000 };
static double values[N];

int main(void) {
  for (int i = 0; i < N; i++)
    values[i] = i;
  double split = 0, combined = 0;
#pragma omp target data map(to: values)
  {
#pragma omp target teams reduction(max: split) // baseline
    {
      double best = 0;
#pragma omp distribute parallel for reduction(max: best)
      for (int i = 0; i < N; i++)
        best = values[i] > best ? values[i] : best;
      split = best > split ? best : split;
    }
#pragma omp target teams distribute parallel for reduction(max: combined) // slower: 0.1
    for (int i = 0; i < N; i++)
      combined = values[i] > combined ? values[i] : combined;
  }
  printf("%g %g\n", split, combined);
}
