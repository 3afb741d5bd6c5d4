// A combined construct takes the clauses of its leaves.
#include <assert.h>

static int tile[8];
#pragma omp groupprivate(tile)

int main(void) {
  int a[4] = {0}, sum = 0;
#pragma omp teams loop if (teams : 1)
  for (int i = 0; i < 4; i++)
    a[i] = i;
#pragma omp target teams distribute simd default(shared) map(a)
  for (int i = 0; i < 4; i++)
    a[i] *= 2;
#pragma omp taskgroup task_reduction(+ : sum)
#pragma omp target parallel num_threads(1) in_reduction(+ : sum)
  sum += a[3];
  assert(sum == 6);

#pragma omp target map(a)
  {
#pragma omp parallel for default(none)
    for (int i = 0; i < 8; i++)
      tile[i] = i;
    a[0] = tile[7];
  }
  assert(a[0] == 7);
}
