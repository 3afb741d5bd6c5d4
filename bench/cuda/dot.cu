// openmp/dot.c with CUB.
#include "Measure.h"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

struct Product {
  __host__ __device__ double operator()(int i) const { return x[i] * y[i]; }
  const double *x, *y;
};

int main() {
  const auto x = [](int i) { return 0.5 * (i % 101); };
  const auto y = [](int i) { return double(i % 7 - 2); };
  double expected = 0;
  for (int i = 0; i < N; i++)
    expected += x(i) * y(i);

  const auto terms = thrust::make_transform_iterator(thrust::counting_iterator<int>(0),
                                                     Product{deviceArray(x), deviceArray(y)});
  return measureReduction(expected, [&](void *scratch, size_t &bytes, double *result) {
    return cub::DeviceReduce::Sum(scratch, bytes, terms, result, N);
  });
}
