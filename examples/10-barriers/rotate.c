// Each thread takes its right-hand neighbour's number.
#include <omp.h>
#include <stdio.h>

#define N 8

int main(void) {
  int ring[N] = {0}, seen[N];
#pragma omp target parallel num_threads(N) map(to: ring) map(from: seen)
  {
    const int me = omp_get_thread_num();
    ring[me] = me;
#if VERSION == 2
#pragma omp barrier
#elif VERSION == 3
    if (me < N / 2) {
#pragma omp barrier
    }
#endif
    seen[me] = ring[(me + 1) % N];
  }
  for (int i = 0; i < N; i++)
    printf("%d ", seen[i]);
  printf("\n");
}
