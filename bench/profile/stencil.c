// One step of a five-point stencil on N by N doubles, shared out in five ways.
#include "Data.h"

#define POINT v[i * N + j] = 0.25 * (u[i * N + j - 1] + u[i * N + j + 1] + u[i * N - N + j] + u[i * N + N + j])
#define OVER(k) for (int k = 1; k < N - 1; k++)

void collapsed(const double *u, double *v) {
#pragma omp target teams distribute parallel for collapse(2) is_device_ptr(u, v)
  OVER(i) OVER(j) POINT;
}

void swapped(const double *u, double *v) {
#pragma omp target teams distribute parallel for collapse(2) is_device_ptr(u, v)
  OVER(j) OVER(i) POINT;
}

void twoLevels(const double *u, double *v) {
#pragma omp target teams distribute is_device_ptr(u, v)
  OVER(i)
#pragma omp parallel for
  OVER(j) POINT;
}

void outerOnly(const double *u, double *v) {
#pragma omp target teams distribute parallel for is_device_ptr(u, v)
  OVER(i) OVER(j) POINT;
}

void mapsEachTime(const double *u, double *v) {
#pragma omp target teams distribute parallel for collapse(2) map(to: u[:N * N]) map(v[:N * N])
  OVER(i) OVER(j) POINT;
}

int main(void) {
  double *u = deviceArray(8L * N * N), *v = deviceArray(8L * N * N);
  collapsed(u, v), swapped(u, v), twoLevels(u, v), outerOnly(u, v);
  mapsEachTime(calloc(N * N, 8), calloc(N * N, 8));
}
