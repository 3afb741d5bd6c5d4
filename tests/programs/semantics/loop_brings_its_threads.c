// Inside a teams loop, a loop that binds to 'parallel' is shared by the team's threads.
#include <assert.h>

int main(void) {
  int sums[5];
#pragma omp target teams loop map(from: sums)
  for (int i = 0; i < 5; i++) {
    int sum = 0;
#pragma omp loop bind(parallel) reduction(+: sum)
    for (int j = 0; j < 100; j++)
      sum += i;
    sums[i] = sum;
  }
  assert(sums[1] == 100 && sums[4] == 400);
}
