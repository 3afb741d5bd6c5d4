// Barriers, critical sections and disjoint elements all keep the kernels of host threads apart.
// devices: vgpu
// flags: -fsanitize=offload
#include <assert.h>
#include <omp.h>

static void add(int *to, int first, int count) {
#pragma omp target teams distribute parallel for
  for (int i = first; i < first + count; i++)
    to[i]++;
}

int main(void) {
  int a[64] = {0}, flag = 0;
#pragma omp target data map(a)
  for (int round = 0; round < 20; round++) {
    flag = 0;
#pragma omp parallel num_threads(2)
    {
      const int me = omp_get_thread_num();
      add(a, 32 * me, 32);
#pragma omp barrier
      add(a, 32 * (1 - me), 32);
#pragma omp barrier
      for (int seen = !me; !seen;) {
#pragma omp atomic read acquire
        seen = flag;
      }
      add(a, 0, 64);
#pragma omp atomic write release
      flag = 1;
    }
  }
  assert(a[0] == 80 && a[63] == 80);
}
