// Reductions at awkward launch shapes, in each kind of kernel, from several host threads at once.
#include <assert.h>
#include <math.h>
#include <omp.h>

enum { N = 3001 };
typedef struct { char tag[3]; long low, high; } Span;
#pragma omp declare reduction(join : Span : omp_out = (Span){"ok",                                 \
    omp_in.low < omp_out.low ? omp_in.low : omp_out.low,                                           \
    omp_in.high > omp_out.high ? omp_in.high : omp_out.high}) initializer(omp_priv = omp_orig)

static void check(int teams, int threads, int bins) {
  long flat = 0, spmd = 0, generic = 0, counts[bins];
  float lowest = INFINITY, untouched = -INFINITY;
  Span span = {"ok", 5, 5};
  for (int b = 0; b < bins; b++)
    counts[b] = 0;

#pragma omp target teams distribute parallel for num_teams(teams) thread_limit(threads)            \
    reduction(+ : flat, counts) reduction(min : lowest) reduction(max : untouched) reduction(join : span)
  for (int i = 0; i < N; i++) {
    flat += i;
    counts[i % bins]++;
    lowest = fminf(lowest, 7.5f + i);
    span.low = -i < span.low ? -i : span.low;
    span.high = i > span.high ? i : span.high;
  }
#pragma omp target teams distribute parallel for num_teams(teams) num_threads(threads) reduction(+ : spmd)
  for (int i = 0; i < N; i++)
    spmd += i + (omp_get_thread_num() < 0);
#pragma omp target teams distribute num_teams(teams) thread_limit(threads) reduction(+ : generic, counts[1 : 2])
  for (int row = 0; row < 3; row++) {
#pragma omp parallel for reduction(+ : generic, counts[1 : 2])
    for (int i = row; i < N; i += 3) {
      generic += i;
      counts[2]--;
    }
  }

  assert(flat == N * (N - 1L) / 2 && spmd == flat && generic == flat);
  assert(counts[0] == (N - 1) / bins + 1 && counts[2] == (N - 3) / bins + 1 - N);
  assert(lowest == 7.5f && untouched == -INFINITY && span.low == 1 - N && span.high == N - 1);
}

int main(void) {
  const int shapes[][2] = {{1, 1}, {2, 31}, {3, 33}, {70, 65}, {5, 100}, {2, 1000}, {300, 7}, {1, 992}};
#pragma omp parallel for num_threads(4)
  for (int k = 0; k < 8; k++)
    check(shapes[k][0], shapes[k][1], 3 + k);
  return 0;
}
