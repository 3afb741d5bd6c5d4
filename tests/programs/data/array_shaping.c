// A shape makes an array of what a pointer points to, so that a section can take a column.
// on purpose: stale
#include <assert.h>

int main(void) {
  int rows = 3, columns = 4, cells[12] = {0}, *p = cells;
#pragma omp target data map(to: p[:12])
  {
#pragma omp target depend(out: ([rows][columns])p)
    for (int i = 0; i < 12; i++)
      p[i] = i;
#pragma omp target update from((([rows][columns])p)[0:rows][1])
    assert(p[1] == 1 && p[2] == 0 && p[5] == 5 && p[9] == 9 && p[11] == 0);
#pragma omp target update from(([2][columns])p)
    assert(p[7] == 7 && p[8] == 0);
  }
}
