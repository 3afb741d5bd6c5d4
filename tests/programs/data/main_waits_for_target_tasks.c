// The program ends only when its target tasks have, even if it never waits for them.
#include <stdio.h>

int main(void) {
  int steps = 3000000;
#pragma omp target nowait
  {
    unsigned state = 1;
    for (int i = 0; i < steps; i++)
      state = state * 1664525 + 1013904223;
    printf("the kernel ended%s\n", state ? "" : " with 0");
  }
  return 0;
}
