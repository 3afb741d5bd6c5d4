// A firstprivate pointer or scalar is one copy, however the teams take turns at it.
// on purpose: race
#include <assert.h>

static int *claim(int **cursor) {
  int *mine;
#pragma omp atomic capture
  mine = (*cursor)++;
  return mine;
}

static int count(const int *cells) {
  int filled = 0;
  for (int i = 0; i < 300; i++)
    filled += cells[i];
  return filled;
}

int main(void) {
  int a[300] = {0}, b[300] = {0}, c[300] = {0}, *p = a, *q = b, next = 0;
#pragma omp target teams distribute parallel for num_teams(3) map(p[:300])
  for (int i = 0; i < 300; i++)
    *claim(&p) = 1;

#pragma omp target teams distribute num_teams(3) map(q[:300]) nowait
  for (int i = 0; i < 300; i++) {
    int *mine;
#pragma omp atomic capture
    mine = q++;
    *mine = 1;
  }
#pragma omp taskwait

#pragma omp target teams distribute num_teams(3)
  for (int i = 0; i < 300; i++) {
#pragma omp critical
    c[next++] = 1;
  }
  assert(count(a) == 300 && count(b) == 300 && count(c) == 300);
  assert(p == a && q == b && next == 0);
}
