// A program that has no kernel loads libomp before ompc's runtime. `unroll` makes no region.
#include <assert.h>
#include <omp.h>

int main(void) {
  assert(omp_get_team_num() == 0 && omp_get_num_teams() == 1);
  int sum = 0;
#pragma omp unroll partial(2)
  for (int round = 0; round < 3; round++) {
#pragma omp teams num_teams(4) reduction(+ : sum)
    sum += omp_get_team_num();
  }
  assert(sum == 18);
}
