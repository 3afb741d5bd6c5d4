// openmp/triad.c in plain CUDA, with one thread for each element.
#include "Measure.h"

__global__ void triad(double *a, const double *b, const double *c, double s, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = b[i] + s * c[i];
}

int main() {
  constexpr int Threads = 256;
  const auto b = [](int i) { return double(i % 1000); };
  const auto c = [](int i) { return double(i % 7); };
  double *deviceA = deviceArray([](int) { return 0.0; });
  const double *deviceB = deviceArray(b), *deviceC = deviceArray(c);

  const std::vector<double> times = measure([&](size_t repetition) {
    triad<<<(N + Threads - 1) / Threads, Threads>>>(deviceA, deviceB, deviceC, repetition, N);
    check(cudaDeviceSynchronize());
  });

  std::vector<double> a(N);
  check(cudaMemcpy(a.data(), deviceA, N * sizeof(double), cudaMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < N; i++)
    wrong += a[i] != b(i) + times.size() * c(i);
  return report(times, wrong);
}
