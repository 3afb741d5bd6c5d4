// The threads that sit out a small region may run ahead to the barrier of the next, larger one.
// Neither barrier must count the other's threads.
#include <stdio.h>

static void rounds(long *sum, int count, int few, int more) {
  for (int round = 0; round < count; round++) {
#pragma omp parallel for reduction(+ : sum[0 : 1]) num_threads(few)
    for (int i = 0; i < 100; i++)
      sum[0] += i;
#pragma omp parallel
    {
#pragma omp barrier
    }
#pragma omp parallel num_threads(more)
    {
#pragma omp barrier
    }
#pragma omp parallel for reduction(+ : sum[0 : 1]) num_threads(few)
    for (int i = 0; i < 100; i++)
      sum[0] += 1;
  }
}

int main(int argc, char **argv) {
  for (int few = argc; few < 128; few += 39) {
    long sum[1] = {0};
#pragma omp target thread_limit(128)
    rounds(sum, 2 + argc, few, few + 9);
    printf("%ld\n", sum[0]);
  }
}
