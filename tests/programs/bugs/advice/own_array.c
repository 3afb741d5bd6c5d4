// A function runs past the end of a thread's array.
// says: which holds [0] to [2]
// says: make the object larger
// reports: 1
#include <assert.h>

static void fill(int *to, int first) {
  for (int j = 0; j < 4; j++)
    to[j] = first + j; // bug: out-of-bounds to
}

int main(void) {
  int out[16];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 16; i++) {
#ifndef MENDED
    int position[3];
#else
    int position[4];
#endif
    fill(position, i);
    out[i] = position[2];
  }
  assert(out[3] == 5);
}
