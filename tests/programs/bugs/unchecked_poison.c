// devices: vgpu
// Without the checker, what `from` brings back unwritten is still plainly no result.
#include <math.h>

int main(void) {
  double x[2] = {1.0, 1.0};
#pragma omp target map(from: x)
  x[0] = 2.0;
  return !(x[0] == 2.0 && isnan(x[1]));
}
