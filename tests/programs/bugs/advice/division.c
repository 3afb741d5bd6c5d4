// A checked program names the line, and does not advise the checker.
// never: -fsanitize
// reports: 1
#include <assert.h>

int main(void) {
  int q[8];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 8; i++)
#ifndef MENDED
    q[i] = 100 / i; // bug: arithmetic -
#else
    q[i] = i == 0 ? 0 : 100 / i;
#endif
  assert(q[4] == 25);
}
