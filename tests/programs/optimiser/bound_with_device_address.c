// The host may not read a bound or a length that `has_device_addr` puts on the device.
#include <assert.h>

int main(void) {
  int n = 4, sums[8] = {0}, count = 0;
#pragma omp target data map(to : n) use_device_addr(n)
  {
#pragma omp target teams distribute simd has_device_addr(n) reduction(+ : count)
    for (int i = 0; i < n; i++)
      count++;
#pragma omp target has_device_addr(n) map(sums)
#pragma omp parallel for reduction(+ : sums[4 : n])
    for (int i = 0; i < 10; i++)
      sums[7]++;
  }
  assert(count == 4 && sums[7] == 10);
}
