// The virtual GPU has no more of the C library than a real one.
#include <stdio.h>
#include <stdlib.h>

int elsewhere(void);

int main(void) {
  int x = 0;
#pragma omp target map(x)
  {
    x = rand(); // error: 'rand' is not available on a device [not-on-device]
    x += elsewhere(); // error: undefined-on-device
  }
  return x;
}
