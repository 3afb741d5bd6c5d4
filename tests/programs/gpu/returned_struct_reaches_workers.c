// The main thread's temporary is read by workers, and a GPU thread cannot reach another's stack.
// devices: sm_90 gfx90a
#include <stdio.h>
struct A { int v[4]; };
struct A make(int r) { return (struct A){{r, r + 1, r + 2, r + 3}}; }
int sum(const int *v) {
  int s = 0;
#pragma omp parallel for reduction(+ : s)
  for (int i = 0; i < 4; i++) s += v[i];
  return s;
}
int main(void) {
  int r;
#pragma omp target map(from : r)
  r = sum(make(1).v);
  printf("%d\n", r);
}
