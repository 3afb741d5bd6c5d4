// An atomic on a short takes the whole word around it, here beyond the end of the mapped data.
#include <assert.h>

int main(void) {
  short odd[3] = {1, 1, 1};
#pragma omp target parallel for
  for (int i = 0; i < 5; i++) {
#pragma omp atomic
    odd[2] *= 3;
  }
  assert(odd[2] == 243);
}
