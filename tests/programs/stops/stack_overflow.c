// A GPU thread's stack is small, and the recursion has no end in sight.
// devices: sm_90
// flags: -g
// aborts: error
// aborts: stack
#include <stdio.h>

static int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 64] % 2;
}

int main(int argc, char **argv) {
  int result;
#pragma omp target map(from : result)
  result = descend(1000000 * argc);
  printf("%d\n", result);
}
