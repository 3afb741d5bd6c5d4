// devices: vgpu cpu
// aborts: Assertion `i != 77' failed
#include <assert.h>

int main(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 100; i++)
    assert(i != 77);
}
