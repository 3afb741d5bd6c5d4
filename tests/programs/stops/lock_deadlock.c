// devices: vgpu
// aborts: lock_deadlock.c:6:13: error: deadlock: team 0 of this kernel waits for a lock
#include <omp.h>

int main(void) {
#pragma omp target
  {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel num_threads(2)
    omp_set_lock(&lock);
  }
}
