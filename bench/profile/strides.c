// Each lane loads floats from L1, a fixed number of elements from its neighbour's.
#include "Data.h"

#define STRIDE(S)                                                                                  \
  void stride##S(const volatile float *in, float *out) {                                           \
    _Pragma("omp target teams distribute parallel for is_device_ptr(in, out)")                     \
    for (int i = 0; i < 108 * 2048; i++) {                                                         \
      float sum = 0;                                                                               \
      _Pragma("omp unroll full")                                                                   \
      for (int k = 0; k < 128; k++)                                                                \
        sum += in[i % 32 * S + k % 2 * 1024];                                                      \
      out[i] = sum;                                                                                \
    }                                                                                              \
  }
STRIDE(1) STRIDE(2) STRIDE(4) STRIDE(8) STRIDE(16) STRIDE(32)

int main(void) {
  float *in = deviceArray(4 * 2048), *out = deviceArray(4 * 108 * 2048);
  stride1(in, out), stride2(in, out), stride4(in, out);
  stride8(in, out), stride16(in, out), stride32(in, out);
}
