// A GPU faults on an address in the host's memory. The message has the line of the access.
// devices: sm_90
// flags: -g
// aborts: host_address.c:13:
#include <stdlib.h>

struct Vector { int count; double *values; };

int main(void) {
  struct Vector v = {40, calloc(40, sizeof(double))};
#pragma omp target
  for (int i = 0; i < v.count; i++)
    v.values[i] = i;
}
