// A loop with doacross dependences keeps them, also when its `ordered` clause has no number.
#include <assert.h>

int main(void) {
  static int chain[2000];
#pragma omp parallel for ordered num_threads(4)
  for (int i = 1; i < 2000; i++) {
#pragma omp ordered doacross(sink : i - 1)
    chain[i] = chain[i - 1] + 1;
#pragma omp ordered doacross(source :)
  }
  assert(chain[1999] == 1999);
}
