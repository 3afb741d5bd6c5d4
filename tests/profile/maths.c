// The simulator stands in for libdevice where that is missing.
#include <math.h>
#include <stdio.h>

int main(void) {
  double x = 0.75, got[5];
  int exponent;
#pragma omp target map(from: got, exponent)
  {
    got[0] = sin(x) + pow(x, 3) + erf(x);
    got[1] = sqrtf(x) + expf(x);
    got[2] = frexp(48 * x, &exponent);
    got[3] = ldexp(x, 4) + ilogb(100 * x) + lround(2 * x);
    got[4] = fmaxf(x, 2) + fma(x, x, 1);
  }
  printf("%.4f %.4f %.4f %d %g %g\n", got[0], got[1], got[2], exponent, got[3], got[4]);
}
// not: uncoalesced idle-lanes few-teams low-occupancy local-memory
