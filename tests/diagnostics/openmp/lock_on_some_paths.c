// flags: --offload-arch=gfx90a
#include <omp.h>

int main(void) {
  omp_lock_t locks[1024];
#pragma omp target parallel
  {
    omp_set_lock(&locks[0]); // error: lock-in-lockstep
    if (omp_get_thread_num() % 2)
      omp_unset_lock(&locks[0]);
  }
}
