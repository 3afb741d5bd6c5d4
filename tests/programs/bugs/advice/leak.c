// Data that is entered must leave.
// says: target exit data map(delete: a)
// aborts: is still mapped
// flags: -fsanitize=offload
// devices: vgpu
#include <assert.h>
#include <omp.h>

int main(void) {
  int a[8] = {0};
#pragma omp target enter data map(to: a)
#ifdef MENDED
#pragma omp target exit data map(delete: a)
#endif
  return omp_target_is_present(a, 0);
}
