// Three kernels as tasks: two that may run at once, and one that needs both.
#include <stdio.h>

#define N 100000

static double a[N], b[N];

int main(void) {
  double dot = 0;
#pragma omp target enter data map(alloc: a, b)

#pragma omp target teams distribute parallel for nowait depend(out: a)
  for (int i = 0; i < N; i++)
    a[i] = i;

#pragma omp target teams distribute parallel for nowait depend(out: b)
  for (int i = 0; i < N; i++)
    b[i] = 2;

#pragma omp target teams distribute parallel for nowait depend(in: a, b) reduction(+: dot)
  for (int i = 0; i < N; i++)
    dot += a[i] * b[i];

  printf("the host is free to do other work\n");

#pragma omp taskwait
#pragma omp target exit data map(release: a, b)
  printf("a . b = %.0f\n", dot);
}
