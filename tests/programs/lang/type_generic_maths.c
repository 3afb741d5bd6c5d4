// <tgmath.h> chooses by type, and a device's complex functions agree with the host's.
#include <assert.h>
#include <tgmath.h>

#define IS(type, value) _Generic(value, type: 1, default: 0)
_Static_assert(IS(float, sqrt(2.0f)) && IS(double, sqrt(2)) && IS(double, pow(2.0f, 3)), "");
_Static_assert(IS(float, fabs(I)) && IS(double complex, pow(I, 2.0)) && IS(long, lround(1.0f)), "");
_Static_assert(IS(double, cimag(1)) && IS(long double, fma(1.0f, 1.0L, 1)), "");

enum { Functions = 13, Points = 9 };

static void evaluate(double complex z, double complex *out) {
  const double complex all[Functions] = {tan(z),   sinh(z),  cosh(z),  tanh(z),  asin(z), acos(z), atan(z),
                                         asinh(z), acosh(z), atanh(z), cproj(z), sqrt(z), log(z)};
  for (int i = 0; i < Functions; i++)
    out[i] = all[i];
}

int main(void) {
  // Some lie on the branch cuts, where the sign of a zero decides.
  const double complex points[Points] = {CMPLX(0.3, 0.4), CMPLX(-2, 1),   CMPLX(1.5, -3),
                                         CMPLX(2, 0.0),   CMPLX(2, -0.0), CMPLX(-0.0, 2),
                                         CMPLX(-3, -0.0), CMPLX(30, 1),   CMPLX(1e-9, -1e-9)};
  double complex device[Points][Functions], host[Functions];
  float complex single;
#pragma omp target map(from: device, single)
  {
    for (int i = 0; i < Points; i++)
      evaluate(points[i], device[i]);
    single = asinh((float complex)points[1]);
  }
  for (int i = 0; i < Points; i++) {
    evaluate(points[i], host);
    for (int f = 0; f < Functions; f++)
      assert(fabs(device[i][f] - host[f]) <= 1e-13 * fabs(host[f]));
  }
  assert(fabs(single - asinh(points[1])) < 1e-6);
}
