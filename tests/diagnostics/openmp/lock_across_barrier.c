// flags: --offload-arch=gfx90a
#include <omp.h>

int main(void) {
  omp_lock_t locks[1024];
#pragma omp target parallel
  {
    omp_set_lock(&locks[omp_get_thread_num()]); // error: lock-in-lockstep
#pragma omp barrier
    omp_unset_lock(&locks[omp_get_thread_num()]);
  }
}
