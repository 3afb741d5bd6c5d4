// Adds a constant to each member of 2^20 structs.
#include "Data.h"

enum { N = 1 << 20 };
struct point { double x, y, z; };

void structEach(const struct point *in, struct point *out) {
#pragma omp target teams distribute parallel for is_device_ptr(in, out)
  for (int i = 0; i < N; i++) {
    const struct point p = in[i];
    out[i].x = p.x + 10;
    out[i].y = p.y + 10;
    out[i].z = p.z + 10;
  }
}

void doubleEach(const double *in, double *out) {
#pragma omp target teams distribute parallel for is_device_ptr(in, out)
  for (int i = 0; i < 3 * N; i++)
    out[i] = in[i] + 10;
}

int main(void) {
  void *in = deviceArray(24 * N), *out = deviceArray(24 * N);
  structEach(in, out), doubleEach(in, out);
}
