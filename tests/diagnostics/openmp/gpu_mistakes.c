// flags: -Wall --offload-arch=gfx90a
#include <omp.h>

void shared(int n, float *a) {
  int j;
#pragma omp target teams distribute parallel for map(a[:n])
  for (int i = 0; i < n; i++)
    for (j = 0; j < 4; j++) // warning: [-Wmissing-private]
      a[i] += j;
}

void pointer(double *x) {
#pragma omp target map(x) // warning: [-Wmap-of-pointer]
  x[3] = 1;
}

void teams(int n, float *a) {
#pragma omp target teams map(a[:n])
#pragma omp parallel for // warning: [-Wmissing-distribute]
  for (int i = 0; i < n; i++)
    a[i] = 1;
#pragma omp target teams map(a[:n])
#pragma omp parallel for
  for (int i = omp_get_team_num(); i < n; i += omp_get_num_teams())
    a[i] = 1;
}

float first[10000], second[10000]; // warning: with 'second', a team takes 80,000 bytes
#pragma omp groupprivate(first, second)

void tiles(void) {
#pragma omp target teams
  first[0] = 1, second[0] = 2;
}

void waits(int *flag, omp_lock_t *lock) {
#pragma omp target parallel is_device_ptr(flag, lock)
  {
    int seen = 0;
    while (!seen) { // warning: [-Wlockstep]
#pragma omp atomic read
      seen = *flag;
    }
    omp_set_lock(lock); // warning: run in lockstep
    omp_unset_lock(lock);
  }
}
