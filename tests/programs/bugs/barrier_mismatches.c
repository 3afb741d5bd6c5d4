// Each half of the team has a barrier of its own, and then only some threads meet a loop.
#include <omp.h>

int main(void) {
  int out[8] = {0};
#pragma omp target parallel num_threads(8)
  if (omp_get_thread_num() < 4) {
#pragma omp barrier // bug: barrier -
  } else {
#pragma omp barrier
  }

#pragma omp target parallel num_threads(8) map(tofrom: out)
  if (omp_get_thread_num() % 2) {
#pragma omp for // bug: barrier -
    for (int i = 0; i < 8; i++)
      out[i] = i;
  }
}
