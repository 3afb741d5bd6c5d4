// One thread reads what another may not have written yet.
// says: put '#pragma omp barrier'
// reports: 1
#include <assert.h>
#include <omp.h>

int main(void) {
  int a[8] = {0}, b[8];
#pragma omp target parallel num_threads(8)
  {
    const int me = omp_get_thread_num();
    a[me] = me; // bug: race a
#ifdef MENDED
#pragma omp barrier
#endif
    b[me] = a[7 - me];
  }
  assert(b[0] == 7);
}
