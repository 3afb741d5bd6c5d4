// A vectorised loop must not take indices that wrap round for consecutive ones, also when it has a
// wider counter that does not wrap.
#include <stdio.h>

__attribute__((noinline)) static void add(long *restrict out, const int *ring, int zero) {
#pragma omp simd
  for (signed char i = 31 + zero; i >= 1 + zero; i--) {
    const int step = 31 - i;
    out[157 + step] += ring[(step + 5ul) % 8];
  }
}

__attribute__((noinline)) static void addBytes(long *restrict out, const int *ring, int zero) {
  for (unsigned i = zero & 15; i != zero + 40; i++)
    out[i + 300] += ring[(unsigned char)(i + 230)];
}

int main(void) {
  static long out[400];
  int ring[512];
  volatile int opaque = 0;
  const int zero = opaque;
  for (int i = 0; i < 512; i++)
    ring[i] = i * i;
  add(out, ring, zero);
  printf("%ld %ld %ld\n", out[159], out[160], out[187]);
  addBytes(out, ring, zero);
  printf("%ld %ld %ld\n", out[325], out[326], out[339]);
#pragma omp target
  add(out, ring, zero);
  printf("%ld %ld %ld\n", out[159], out[160], out[187]);
}
