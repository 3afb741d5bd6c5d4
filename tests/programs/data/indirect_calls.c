// A kernel calls an 'indirect' function through its host address, wherever that was stored.
#include <assert.h>

#pragma omp begin declare target indirect
static int twice(int x) { return 2 * x; }
int square(int x) { return x * x; }
#pragma omp end declare target
static int negate(int x) { return -x; }

int main(void) {
  int (*table[])(int) = {twice, square}, (*one)(int) = square, results[4];
#pragma omp target teams distribute parallel for map(from: results)
  for (int i = 0; i < 4; i++) {
    int (*devicesOwn)(int) = negate;
    results[i] = i < 2 ? table[i](5) : i == 2 ? one(6) : devicesOwn(7);
  }
  assert(results[0] == 10 && results[1] == 25 && results[2] == 36 && results[3] == -7);
}
