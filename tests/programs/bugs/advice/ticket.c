// A counter whose value is used is no reduction.
// says: #pragma omp atomic
// never: reduction(
// reports: 1
#include <assert.h>

int main(void) {
  int next = 0, taken[64] = {0};
#pragma omp target teams distribute parallel for map(next)
  for (int i = 0; i < 64; i++) {
    int mine;
#ifdef MENDED
#pragma omp atomic capture
#endif
    mine = next++; // bug: race next
    taken[mine] = 1;
  }
  assert(next == 64 && taken[63]);
}
