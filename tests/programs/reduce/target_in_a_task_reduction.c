// Kernels and host tasks add to the same variables.
#include <assert.h>

int main(void) {
  int sum = 1, counts[4] = {0}, ready = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskgroup task_reduction(+: sum, counts[1:2])
  {
#pragma omp task depend(out: ready)
    ready = 10;
    for (int i = 0; i < 3; i++) {
#pragma omp target in_reduction(+: sum, counts[1:2]) depend(in: ready) nowait
      sum += ready, counts[2] += i;
#pragma omp task in_reduction(+: sum)
      sum += 100;
    }
  }
  assert(sum == 331 && counts[1] == 0 && counts[2] == 3);
}
