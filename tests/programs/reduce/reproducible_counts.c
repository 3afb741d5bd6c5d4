// No term is lost or taken twice, whether an iteration has none, one or several.
// flags: -fopenmp-reproducible-reductions
#include <assert.h>

int main(void) {
  for (int n = 0; n < 1500; n += 127) {
    double every = 0, some = 0, twice = 0, rows = 0;
#pragma omp target teams distribute parallel for reduction(+: every, some, twice) num_teams(2) thread_limit(2)
    for (int i = 0; i < n; i++) {
      every += i;
      twice += 1;
      if (i % 3)
        continue;
      some++;
      twice += 2;
    }
    assert(every == n * (n - 1) / 2 && some == (n + 2) / 3 && twice == n + 2 * some);

#pragma omp parallel for collapse(2) reduction(+: rows) schedule(dynamic, 200) num_threads(2)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < 5; j++)
        rows += j;
    assert(rows == 10 * n);
  }
}
