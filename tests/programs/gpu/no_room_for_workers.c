// A generic kernel runs its parallel regions under any thread limit.
// environment: OMP_TEAMS_THREAD_LIMIT=16
#include <omp.h>
#include <stdio.h>
int main(void) {
  int a[100] = {0}, threads = -1, sum = 0;
#pragma omp target teams num_teams(1) map(a, threads)
  {
    puts("serial"); // keeps the kernel generic
#pragma omp parallel for
    for (int i = 0; i < 100; i++) {
      a[i] = i;
      if (i == 0) threads = omp_get_num_threads();
    }
  }
  for (int i = 0; i < 100; i++) sum += a[i];
  printf("sum %d, within the limit: %d\n", sum, threads >= 1 && threads <= 16);
}
