// An iterator stands for one item for each of its values, in a clause or in a mapper.
// on purpose: stale
#include <assert.h>
#include <stdlib.h>

struct ragged { int rows; int *row[4]; };
#pragma omp declare mapper(struct ragged r) map(r) map(iterator(i = 0:r.rows), tofrom: r.row[i][:i + 1])

int main(void) {
  int n = 4, **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++)
    rows[i] = calloc(i + 1, sizeof **rows);

#pragma omp target map(to: rows[:n]) map(iterator(i = 0:n), tofrom: rows[i][:i + 1]) nowait
  for (int i = 0; i < n; i++)
    rows[i][i] = i + 1;
#pragma omp taskwait
  assert(rows[0][0] == 1 && rows[3][3] == 4);

  // The end of the region unmaps what its start has mapped.
#pragma omp target data map(to: rows[:n]) map(iterator(i = 0:n), tofrom: rows[i][:i + 1])
  {
    n = 0;
#pragma omp target
    rows[2][0] = 9;
  }
  assert(rows[2][0] == 9);

  struct ragged r = {4, {rows[0], rows[1], rows[2], rows[3]}};
#pragma omp target
  r.row[3][1] = 7;
  assert(rows[3][1] == 7);

  int a[10] = {0}, *p = a;
#pragma omp target map(iterator(i = 8:0:-2), from: a[i])
  for (int i = 2; i <= 8; i += 2)
    a[i] = i;
#pragma omp target map(iterator(i = 0:n), to: p[i])
  {
  }
  assert(a[2] == 2 && a[3] == 0 && a[8] == 8);

  int grid[3][4] = {0};
#pragma omp target data map(to: grid)
  {
#pragma omp target
    for (int i = 0; i < 12; i++)
      grid[i / 4][i % 4] = 1;
#pragma omp target update from(iterator(i = 0:3): grid[i][i : 2 - i / 2 : 2])
  }
  assert(grid[0][0] && !grid[0][1] && grid[0][2] && grid[1][3] && grid[2][2] && !grid[2][3]);
}
