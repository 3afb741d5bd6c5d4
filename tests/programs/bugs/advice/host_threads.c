// Two host threads launch kernels on the same data.
// says: #pragma omp critical
// never: nowait
// reports: 1
#include <assert.h>

int main(void) {
  int bins[64] = {0};
#pragma omp target data map(bins)
#pragma omp parallel num_threads(2)
#ifdef MENDED
#pragma omp critical
#endif
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 64; i++)
    bins[i] += 1; // bug: race bins
  assert(bins[0] == 2);
}
