// On a grid of zeros, infinities, NaNs and extreme numbers, a device's complex arithmetic and
// functions agree with the host's C library.
#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { PARTS = 19, FUNCTIONS = 15 };
static const double parts[PARTS] = {0,     -0.0,   1,     -1,       0.5,       -2,     1e-310,
                                    1e-170, 3e200, -1e200, 1.7e308, -1.7e308, 710.1, -710.1,
                                    30,    1e-9,   INFINITY, -INFINITY, NAN};

static double complex apply(int function, double complex z) {
  switch (function) {
  case 0: return csqrt(z);
  case 1: return cexp(z);
  case 2: return clog(z);
  case 3: return csin(z);
  case 4: return ccos(z);
  case 5: return ctan(z);
  case 6: return csinh(z);
  case 7: return ccosh(z);
  case 8: return ctanh(z);
  case 9: return casin(z);
  case 10: return cacos(z);
  case 11: return catan(z);
  case 12: return casinh(z);
  case 13: return cacosh(z);
  default: return catanh(z);
  }
}

/// Beside a NaN, C leaves many signs open.
static int agree(double a, double b, int signsMatter) {
  if (isnan(a) || isnan(b)) return isnan(a) && isnan(b);
  if (!signsMatter) a = fabs(a), b = fabs(b);
  return !signbit(a) == !signbit(b) && (a == b || fabs(a - b) <= 1e-12 * fabs(b) + 1e-305);
}

static int kindOf(double complex z) {
  return isinf(creal(z)) || isinf(cimag(z)) ? 2 : isnan(creal(z)) || isnan(cimag(z)) ? 3 : z != 0;
}

int main(void) {
  static double complex results[FUNCTIONS][PARTS][PARTS];
#pragma omp target teams distribute parallel for collapse(3) map(from : results)
  for (int f = 0; f < FUNCTIONS; f++)
    for (int x = 0; x < PARTS; x++)
      for (int y = 0; y < PARTS; y++) results[f][x][y] = apply(f, CMPLX(parts[x], parts[y]));
  int wrong = 0;
  for (int f = 0; f < FUNCTIONS; f++)
    for (int x = 0; x < PARTS; x++)
      for (int y = 0; y < PARTS; y++) {
        const double complex got = results[f][x][y], due = apply(f, CMPLX(parts[x], parts[y]));
        const int signs = !isnan(parts[x]) && !isnan(parts[y]) && !isnan(creal(due) + cimag(due)) &&
                          !(isinf(parts[x]) && isinf(parts[y]) && f < 9);
        if (!agree(creal(got), creal(due), signs) || !agree(cimag(got), cimag(due), signs))
          wrong += printf("%d(%g, %g) is (%g, %g), not (%g, %g)\n", f, parts[x], parts[y],
                          creal(got), cimag(got), creal(due), cimag(due));
      }

  enum { N = 9 };
  const double complex values[N] = {0, 1, CMPLX(-2, 3), CMPLX(INFINITY, 0), CMPLX(NAN, -INFINITY),
                                    CMPLX(INFINITY, INFINITY), CMPLX(NAN, 1), CMPLX(0, 5),
                                    CMPLX(1.5e308, 1.5e308)};
  double complex products[N][N], quotients[N][N];
#pragma omp target map(from : products, quotients)
  for (int a = 0; a < N; a++)
    for (int b = 0; b < N; b++)
      products[a][b] = values[a] * values[b], quotients[a][b] = values[a] / values[b];
  // The host's own division overflows on the last value.
  for (int a = 0; a < N - 1; a++)
    for (int b = 0; b < N; b++)
      if (kindOf(products[a][b]) != kindOf(values[a] * values[b]) ||
          kindOf(quotients[a][b]) != kindOf(values[a] / values[b]))
        wrong += printf("%d and %d\n", a, b);
  return wrong != 0 || quotients[N - 1][N - 1] != 1;
}
