// Lanes run a guard, a triangle and two more loops in lockstep, and agree with the serial loop.
#include <string.h>

enum { N = 70 };
static double a[N * N], device[N], host[N];

#define COLUMN(c)                                                                                  \
  if (j < n - 5) {                                                                                 \
    for (int k = j + 1; k < n; k++)                                                                \
      c[j] += a[j * n + j] - a[k];                                                                 \
    for (unsigned short k = 2; k != n; k++)                                                        \
      c[j] -= a[j * n + k] > 1 ? a[2 * k] : 1;                                                     \
  }                                                                                                \
  for (int k = 0; k < n; k++)                                                                      \
    c[j] += a[n - k] * a[k * n + j];

int main(void) {
  volatile int hidden = N;
  int n = hidden;
  for (int k = 0; k < N * N; k++)
    a[k] = k * 7 % 11 % 4;
#pragma omp target teams distribute parallel for num_teams(2)
  for (int j = 0; j < n; j++) {
    COLUMN(device)
  }
  for (int j = 0; j < n; j++) {
    COLUMN(host)
  }
  return memcmp(device, host, sizeof host) != 0;
}
