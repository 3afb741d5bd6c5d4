// openmp/sum.c with CUB.
#include "Measure.h"

#include <cub/device/device_reduce.cuh>

int main() {
  const auto x = [](int i) { return 0.5 * (i % 101); };
  double expected = 0;
  for (int i = 0; i < N; i++)
    expected += x(i);

  const double *terms = deviceArray(x);
  return measureReduction(expected, [&](void *scratch, size_t &bytes, double *result) {
    return cub::DeviceReduce::Sum(scratch, bytes, terms, result, N);
  });
}
