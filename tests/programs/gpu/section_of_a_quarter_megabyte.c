// Each thread's copy has 240 kB. An H100 has room for that on every resident thread, but not twice.
#include <assert.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int bins = 29999 + argc;
  long *counts = calloc(bins, sizeof *counts);
#pragma omp target teams distribute parallel for reduction(+ : counts[:bins]) num_teams(1) thread_limit(2)
  for (int i = 0; i < 100; i++)
    counts[i * 7]++;
  assert(counts[14] == 1 && counts[15] == 0);
  free(counts);
}
