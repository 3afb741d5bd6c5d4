// Conversions, complex numbers and builtins at the edges of their ranges.
#include <assert.h>
#include <complex.h>
#include <errno.h>
#include <limits.h>
#include <math.h>

// The operands are parameters, so that the front end cannot fold the answers.
static int failingLine(int one, double huge) {
#define CHECK(claim)                                                                               \
  if (!(claim))                                                                                    \
  return __LINE__
  signed char narrow = 127 * one;
  _Bool truth = 0.25 * one;
  unsigned char byte = 200;
  CHECK(++narrow == -128 && truth++ == 1 && truth == 1 && --truth == 0 && --truth == 1);
  CHECK((byte -= 155.5 * one) == 44 && (byte <<= 3L * one) == 96);
  CHECK(-7 * one / 2 == -3 && -7 * one % 2 == -1 && -8 * one >> 1 == -4 && !(-one < 1u));
  CHECK((unsigned long)(1e19 * one) == 10000000000000000000ul && (double)-1u * one == 4294967295);
  CHECK((0 * one ?: 5) == 5 && (3 * one ?: 5) == 3);

  double complex z = 3 * one + 4 * I;
  double real = 2;
  CHECK(z * z == -7 + 24 * I && z * z / z == z && 25 / z == conj(z) && 1 - z == -2 - 4 * I);
  CHECK((real *= z) == 6 && -z == -3 - 4 * I && (float complex)z == z && (_Bool)(z - 3));
  CHECK(CMPLX(huge, huge) / CMPLX(huge, huge) == 1 && CMPLX(0, huge) / CMPLX(0, -huge) == -1);
  __imag__ z = 9;
  z += 1;
  CHECK(creal(z) == 4 && cimag(z) == 9);

  int sum;
  unsigned long product;
  CHECK(__builtin_add_overflow(INT_MAX, one, &sum) && sum == INT_MIN);
  CHECK(!__builtin_sub_overflow(0u, one, &sum) && sum == -1);
  CHECK(__builtin_mul_overflow(-one, 2, &product) && product == -2ul);
  CHECK(__builtin_clz(one) == 31 && __builtin_ctzl(256ul * one) == 8 &&
        __builtin_ffs(one - 1) == 0);
  CHECK(__builtin_popcountll(-one) == 64 && __builtin_bswap32(one) == 1u << 24);

  double infinity = huge * huge, notNumber = infinity - infinity;
  CHECK(isinf(-infinity) && isnan(notNumber) && !isfinite(infinity) && signbit(-0.0 * one));
  CHECK(notNumber != notNumber && notNumber && !isless(notNumber, 1) && fmax(notNumber, 2) == 2);
  CHECK(fpclassify(1e-310 * one) == FP_SUBNORMAL && fpclassify(0.0f * one) == FP_ZERO);
  CHECK(round(-2.5 * one) == -3 && rint(2.5 * one) == 2 && copysignf(2, -one) == -2);
  return 0;
}

int main(void) {
  volatile int one = 1;
  int onDevice = -1;
#pragma omp target map(from : onDevice)
  onDevice = failingLine(one, 1e300);
  assert(onDevice == 0 && failingLine(one, 1e300) == 0);

  // Annex G: an infinity stays infinite, though the plain formula gives NaN.
  assert(isinf(creal(CMPLX(INFINITY, NAN) * CMPLX(one, one))));
  assert(isnan(sqrt(-one)) && errno == EDOM);
}
