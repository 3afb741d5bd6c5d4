// The barrier of a loop in a called function is a cancellation point too, so the region ends.
// environment: OMP_CANCELLATION=true
#include <omp.h>
#include <stdio.h>
#include <unistd.h>
static int a[100];
static void step(void) {
#pragma omp for
  for (int i = 0; i < 100; i++) a[i]++;
}
int main(void) {
#pragma omp parallel num_threads(4)
  {
    if (omp_get_thread_num() == 0) {
      usleep(100000);
#pragma omp cancel parallel
    }
    for (int t = 0; t < 10; t++) step();
  }
  puts("done");
}
