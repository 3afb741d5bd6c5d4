// The functions of math.h and complex.h that follow from the basic ones. A complex value comes and
// goes by pointer, and the special cases of C11's annex G are not treated.

namespace {
using Real = double;
} // namespace

extern "C" {
#define MATH(result, name, parameters, arguments) result name parameters;
#include "device/Math.def"
float sinf(float), cosf(float);
}

namespace {

template <class Part> struct Pair {
  Part real, imaginary;
};
using Complex = Pair<double>;

Complex times(Complex a, Complex b) {
  return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

double magnitude(Complex z) { return hypot(z.real, z.imaginary); }
double phase(Complex z) { return atan2(z.imaginary, z.real); }
Complex logarithm(Complex z) { return {log(magnitude(z)), phase(z)}; }

Complex exponential(Complex z) {
  return {exp(z.real) * cos(z.imaginary), exp(z.real) * sin(z.imaginary)};
}

Complex sine(Complex z) {
  return {sin(z.real) * cosh(z.imaginary), cos(z.real) * sinh(z.imaginary)};
}

Complex cosine(Complex z) {
  return {cos(z.real) * cosh(z.imaginary), -sin(z.real) * sinh(z.imaginary)};
}

// Finds the larger part first, so that nothing cancels.
Complex squareRoot(Complex z) {
  const double larger = sqrt((magnitude(z) + fabs(z.real)) / 2);
  const double smaller = larger == 0 ? 0 : fabs(z.imaginary) / (2 * larger);
  if (z.real >= 0)
    return {larger, copysign(smaller, z.imaginary)};
  return {smaller, copysign(larger, z.imaginary)};
}

Complex power(Complex base, Complex exponent) {
  if (base.real == 0 && base.imaginary == 0)
    return {exponent.real == 0 && exponent.imaginary == 0 ? 1.0 : 0.0, 0};
  return exponential(times(exponent, logarithm(base)));
}

template <class Part> Complex widen(const Pair<Part> *z) { return {z->real, z->imaginary}; }
template <class Part> void narrow(Pair<Part> *result, Complex z) {
  *result = {Part(z.real), Part(z.imaginary)};
}

} // namespace

#define DEFINE_FOR(Part, suffix)                                                                   \
  long lround##suffix(Part x) { return long(round(x)); }                                           \
  long llround##suffix(Part x) { return long(round(x)); }                                          \
  long lrint##suffix(Part x) { return long(rint(x)); }                                             \
  long llrint##suffix(Part x) { return long(rint(x)); }                                            \
  Part cabs##suffix(Pair<Part> *z) { return Part(magnitude(widen(z))); }                           \
  Part carg##suffix(Pair<Part> *z) { return Part(phase(widen(z))); }                               \
  void cexp##suffix(Pair<Part> *result, Pair<Part> *z) { narrow(result, exponential(widen(z))); }  \
  void clog##suffix(Pair<Part> *result, Pair<Part> *z) { narrow(result, logarithm(widen(z))); }    \
  void csin##suffix(Pair<Part> *result, Pair<Part> *z) { narrow(result, sine(widen(z))); }         \
  void ccos##suffix(Pair<Part> *result, Pair<Part> *z) { narrow(result, cosine(widen(z))); }       \
  void csqrt##suffix(Pair<Part> *result, Pair<Part> *z) { narrow(result, squareRoot(widen(z))); }  \
  void cpow##suffix(Pair<Part> *result, Pair<Part> *base, Pair<Part> *exponent) {                  \
    narrow(result, power(widen(base), widen(exponent)));                                           \
  }                                                                                                \
  void sincos##suffix(Part x, Part *sineOfX, Part *cosineOfX) {                                    \
    *sineOfX = sin##suffix(x);                                                                     \
    *cosineOfX = cos##suffix(x);                                                                   \
  }

extern "C" {
DEFINE_FOR(double, )
DEFINE_FOR(float, f)
}
