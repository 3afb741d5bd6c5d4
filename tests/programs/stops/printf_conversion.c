// A format that only the running program knows is refused when it has %n.
// aborts: a device's 'printf' does not support '%n'
#include <stdio.h>
int main(void) {
  char format[] = "ab%n";
  int count;
#pragma omp target map(from : count)
  printf(format, &count);
}
