// The steps of Mark Harris's "Optimizing Parallel Reduction in CUDA", and an atomic for each term.
// Each team leaves one sum.
#include "Data.h"

enum { N = 1 << 22, T = 256 };

#define KERNEL(LOAD, STEPS)                                                                        \
  _Pragma("omp target teams num_teams(teams) thread_limit(T) is_device_ptr(in, out)") {            \
    float s[T];                                                                                    \
    _Pragma("omp parallel") {                                                                      \
      const unsigned t = omp_get_thread_num(), team = omp_get_team_num();                          \
      const unsigned size = omp_get_num_threads();                                                 \
      LOAD;                                                                                        \
      _Pragma("omp barrier") STEPS;                                                                \
      if (t == 0)                                                                                  \
        out[team] = s[0];                                                                          \
    }                                                                                              \
  }
#define STEP(TAKES_PART, AT)                                                                       \
  {                                                                                                \
    if (TAKES_PART)                                                                                \
      s[AT] += s[AT + d];                                                                          \
    _Pragma("omp barrier")                                                                         \
  }
#define ONE s[t] = in[team * T + t]
#define TWO s[t] = in[2 * team * T + t] + in[2 * team * T + T + t]
#define HALVING(LAST) for (unsigned d = size / 2; d > LAST; d /= 2) STEP(t < d, t)
// This counts on a warp's lanes to run in step, which OpenMP does not promise.
#define LAST_WARP                                                                                  \
  HALVING(32)                                                                                      \
  if (t < 32)                                                                                      \
    for (unsigned d = 32; d > 0; d /= 2)                                                           \
  ((volatile float *)s)[t] += ((volatile float *)s)[t + d]

#define VARIANT(NAME, TEAMS, LOAD, STEPS)                                                          \
  void NAME(const float *in, float *out) {                                                         \
    enum { teams = TEAMS };                                                                        \
    KERNEL(LOAD, STEPS)                                                                            \
  }
// If it knew that d starts at 1, LLVM would turn the remainder into a mask.
VARIANT(remainders, N / T, ONE, for (unsigned d = size / T; d < size; d *= 2) STEP(t % (2 * d) == 0, t))
VARIANT(strided, N / T, ONE, for (unsigned d = 1; d < size; d *= 2) STEP(2 * d * t < size, 2 * d * t))
VARIANT(sequential, N / T, ONE, HALVING(0))
VARIANT(addOnLoad, N / T / 2, TWO, HALVING(0))
VARIANT(lastWarp, N / T / 2, TWO, LAST_WARP)

void manyEach(const float *in, float *out) {
#pragma omp target teams distribute parallel for reduction(+: out[0:1]) is_device_ptr(in)
  for (int i = 0; i < N; i++)
    out[0] += in[i];
}

void atomicEach(const float *in, float *out) {
#pragma omp target teams distribute parallel for is_device_ptr(in, out)
  for (int i = 0; i < N; i++)
#pragma omp atomic
    out[0] += in[i];
}

int main(void) {
  float *in = deviceArray(4 * N), *out = deviceArray(4 * N / T), sum = 0;
  remainders(in, out), strided(in, out), sequential(in, out), addOnLoad(in, out);
  lastWarp(in, out), manyEach(in, &sum), atomicEach(in, out);
}
