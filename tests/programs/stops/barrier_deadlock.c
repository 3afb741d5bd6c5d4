// devices: vgpu
// aborts: barrier_deadlock.c:9:13: error: deadlock: 3 threads of team 0 wait at this barrier
#include <omp.h>

int main(void) {
#pragma omp target parallel num_threads(8)
  {
    if (omp_get_thread_num() < 3) {
#pragma omp barrier
    }
  }
}
