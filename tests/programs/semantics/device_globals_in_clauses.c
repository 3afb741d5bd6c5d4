// A 'declare target' variable bounds a section, and a private copy hides it from a kernel.
#include <assert.h>

int length = 2, linked = 1;
long bins[8];
#pragma omp declare target enter(length, bins) link(linked)

int main(void) {
#pragma omp target
  length = 8;
#pragma omp target teams distribute parallel for num_teams(4) reduction(+: bins[:length])
  for (int i = 0; i < 800; i++)
    bins[i % 8]++;
#pragma omp target update from(bins)
  assert(bins[0] == 100 && bins[7] == 100);

  int seen = 0;
#pragma omp parallel private(linked, bins) num_threads(1)
  {
    linked = 5;
    bins[3] = 30;
#pragma omp target map(from: seen)
    seen = linked++ + bins[3]++;
    assert(linked == 5 && bins[3] == 31);
  }
  assert(seen == 35 && linked == 1 && bins[3] == 100);
}
