// Worksharing on the host where libomp has ways of its own: a thread that is alone, and ordered
// loops whose nests have empty corners.
#include <assert.h>

static int three_sections(int threads) {
  int ran[3] = {0}, last = 0;
#pragma omp parallel sections num_threads(threads) lastprivate(last)
  {
    ran[0]++;
#pragma omp section
    ran[1]++;
#pragma omp section
    last = ++ran[2];
  }
  return ran[0] * 1000 + ran[1] * 100 + ran[2] * 10 + last;
}

static long triangle_in_order(int threads) {
  long digits = 0;
#pragma omp parallel for collapse(2) ordered schedule(dynamic, 2) num_threads(threads)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < i; j++) {
#pragma omp ordered
      digits = digits * 10 + j + 1;
    }
  return digits;
}

int main(void) {
  for (int threads = 1; threads <= 4; threads++) {
    assert(three_sections(threads) == 1111);
    assert(triangle_in_order(threads) == 1121231234);
  }
#pragma omp parallel num_threads(2)
  assert(three_sections(2) == 1111);
}
