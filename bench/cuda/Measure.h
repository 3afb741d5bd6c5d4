// Times a CUDA benchmark as its OpenMP counterpart times itself: on the host's clock, from the launch
// until the result can be used.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int N = 1 << LOG_N;

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(2);
  }
}

/// N doubles on the device.
template <class Element> double *deviceArray(Element element) {
  std::vector<double> values(N);
  for (int i = 0; i < N; i++)
    values[i] = element(i);
  double *array;
  check(cudaMalloc(&array, N * sizeof(double)));
  check(cudaMemcpy(array, values.data(), N * sizeof(double), cudaMemcpyHostToDevice));
  return array;
}

/// The times of repetitions, in order of length. `repetition` gets a count from 1.
template <class Repetition> std::vector<double> measure(Repetition repetition) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (double spent = 0; times.size() < 3 || spent < 0.4; spent += times.back()) {
    const Clock::time_point start = Clock::now();
    repetition(times.size() + 1);
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times;
}

/// Gives the exit status.
inline int report(const std::vector<double> &times, int wrong) {
  std::printf("%zu repetitions, %d wrong\nseconds %.9f\n", times.size(), wrong,
              times[times.size() / 2]);
  return wrong != 0;
}

/// `reduce` is a call of CUB. Given no scratch memory, it says how much it needs.
template <class Reduce> int measureReduction(double expected, Reduce reduce) {
  double *result;
  check(cudaMalloc(&result, sizeof *result));
  void *scratch = nullptr;
  size_t bytes = 0;
  check(reduce(scratch, bytes, result));
  check(cudaMalloc(&scratch, bytes));

  int wrong = 0;
  const std::vector<double> times = measure([&](size_t) {
    double sum;
    check(reduce(scratch, bytes, result));
    check(cudaMemcpy(&sum, result, sizeof sum, cudaMemcpyDeviceToHost));
    wrong += sum != expected;
  });
  return report(times, wrong);
}
