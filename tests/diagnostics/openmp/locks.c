// flags: -Wall
// A call silences -Wmissing-reduction only if it may take a lock, whatever its name.
#include <omp.h>

double block_sum(const double *x, int n);
static double unlocked(int i) { return i; }
static void enter(omp_lock_t *guard) { omp_set_lock(guard); }
void acquire(void *guard);

double sums(const double *x, omp_lock_t *guard) {
  double sum = 0;
#pragma omp parallel for // note: add a clause
  for (int i = 0; i < 8; i++)
    sum += block_sum(x + 8 * i, 8) + unlocked(i); // warning: all threads update the shared 'sum'
#pragma omp parallel
  {
    enter(guard);
    sum += 1;
    omp_unset_lock(guard);
  }
#pragma omp parallel
  {
    acquire(guard);
    sum += 1;
  }
  return sum;
}
