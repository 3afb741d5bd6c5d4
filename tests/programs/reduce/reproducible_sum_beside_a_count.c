// flags: -fopenmp-reproducible-reductions
// Each variable has slots of its own, in whatever order the two kinds are combined.
#include <assert.h>

int main(void) {
  double sum = 0;
  long count = 0;
#pragma omp target teams distribute parallel for num_teams(7) reduction(+ : sum, count)
  for (int i = 0; i < 10000; i++) {
    sum += 0.5;
    count++;
  }
  assert(sum == 5000 && count == 10000);
}
