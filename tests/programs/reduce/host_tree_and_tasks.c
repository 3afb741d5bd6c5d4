// With more than four threads libomp combines in a tree. Tasks own their firstprivate arrays, and
// may stand in code that is never reached.
#include <assert.h>
#include <omp.h>
#include <stdlib.h>

struct Range { int low, high; };
#pragma omp declare reduction(hull : struct Range : omp_out = (struct Range){                     \
    omp_in.low < omp_out.low ? omp_in.low : omp_out.low,                                           \
    omp_in.high > omp_out.high ? omp_in.high : omp_out.high}) initializer(omp_priv = omp_orig)

static void reductions(int threads, int n) {
  long sum = 5, *bins = calloc(n, sizeof *bins);
  struct Range range = {50, 50};
#pragma omp parallel for num_threads(threads) reduction(+ : sum, bins[:n]) reduction(hull : range)
  for (int i = 0; i < 1000; i++) {
    sum += i;
    bins[i % n]++;
    range = (struct Range){i < range.low ? i : range.low, i > range.high ? i : range.high};
  }
  assert(sum == 499505 && bins[0] == 1000 / n && bins[n - 1] == 1000 / n);
  assert(range.low == 0 && range.high == 999);
  int teams = 0;
#pragma omp teams distribute num_teams(threads) reduction(+ : teams)
  for (int i = 0; i < 100; i++)
    teams++;
  assert(teams == 100);
  free(bins);
}

static void spawn(int *results, int which) {
  _Alignas(64) int own[20] = {[19] = which};
#pragma omp task firstprivate(own) depend(iterator(i = 0 : which + 1), inout : results[i])
  results[which] = own[19] + (which ? results[which - 1] : 0);
#pragma omp target firstprivate(own) map(results[which : 1]) nowait depend(inout : results[which])
  results[which] += own[19];
  own[19] = -1;
  return;
#pragma omp task
  abort();
#pragma omp target nowait
  abort();
}

int main(void) {
  reductions(2, 4);
  reductions(9, 10);
  int results[4];
#pragma omp parallel num_threads(3)
#pragma omp single
  for (int i = 0; i < 4; i++)
    spawn(results, i);
  assert(results[3] == 12);

  omp_event_handle_t event;
  int step = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task detach(event) depend(out : step)
    {
      step = 1;
      omp_fulfill_event(event);
    }
#pragma omp task depend(in : step) if (0)
    assert(step == 1);
  }
}
