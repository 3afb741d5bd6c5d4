// Only the first NaN that comes from numbers is told.
// environment: OMPC_CHECK=nan
// says: a division here makes a NaN
// reports: 1
#include <assert.h>

int main(void) {
  double v[8] = {0, 3};
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 8; i++) {
#ifndef MENDED
    const double unit = v[i] / v[i]; // bug: nan -
#else
    const double unit = v[i] == 0 ? 0 : v[i] / v[i];
#endif
    v[i] = unit * 2;
  }
  assert(v[1] == 2);
}
