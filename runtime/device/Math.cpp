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

/// It turns each circular function into its hyperbolic twin, and back.
Complex swapped(Complex z) { return {z.imaginary, z.real}; }

Complex hyperbolicSine(Complex z) { return swapped(sine(swapped(z))); }
Complex hyperbolicCosine(Complex z) { return cosine({-z.imaginary, z.real}); }

// These and the inverse functions follow W. Kahan, "Branch cuts for complex elementary functions".
Complex hyperbolicTangent(Complex z) {
  const auto [x, y] = z;
  constexpr double NearlyOne = 22;
  if (fabs(x) > NearlyOne)
    return {copysign(1, x), 4 * sin(y) * cos(y) * exp(-2 * fabs(x))};
  const double t = tan(y), s = sinh(x), beta = 1 + t * t, divisor = 1 + beta * s * s;
  return {beta * sqrt(1 + s * s) * s / divisor, t / divisor};
}

Complex arcSine(Complex z) {
  const Complex a = squareRoot({1 - z.real, -z.imaginary}),
                b = squareRoot({1 + z.real, z.imaginary});
  return {atan2(z.real, times(a, b).real), asinh(a.real * b.imaginary - a.imaginary * b.real)};
}

Complex arcCosine(Complex z) {
  const Complex a = squareRoot({1 - z.real, -z.imaginary}),
                b = squareRoot({1 + z.real, z.imaginary});
  return {2 * atan2(a.real, b.real), asinh(b.real * a.imaginary - b.imaginary * a.real)};
}

Complex areaCosine(Complex z) {
  const Complex angle = arcCosine(z);
  return {fabs(angle.imaginary), copysign(angle.real, z.imaginary)};
}

Complex areaTangent(Complex z) {
  const double x = fabs(z.real), y = z.imaginary;
  return {copysign(log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, z.real),
          atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

Complex tangent(Complex z) { return swapped(hyperbolicTangent(swapped(z))); }
Complex areaSine(Complex z) { return swapped(arcSine(swapped(z))); }
Complex arcTangent(Complex z) { return swapped(areaTangent(swapped(z))); }

Complex projection(Complex z) {
  const bool isInfinite = __builtin_isinf(z.real) || __builtin_isinf(z.imaginary);
  return isInfinite ? Complex{__builtin_inf(), copysign(0, z.imaginary)} : z;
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
  void cpow##suffix(Pair<Part> *result, Pair<Part> *base, Pair<Part> *exponent) {                  \
    narrow(result, power(widen(base), widen(exponent)));                                           \
  }                                                                                                \
  void sincos##suffix(Part x, Part *sineOfX, Part *cosineOfX) {                                    \
    *sineOfX = sin##suffix(x);                                                                     \
    *cosineOfX = cos##suffix(x);                                                                   \
  }

#define UNARY(name, function)                                                                      \
  void name(Complex *result, Complex *z) { *result = function(*z); }                               \
  void name##f(Pair<float> *result, Pair<float> *z) { narrow(result, function(widen(z))); }

extern "C" {
UNARY(cexp, exponential)
UNARY(clog, logarithm)
UNARY(csqrt, squareRoot)
UNARY(cproj, projection)
UNARY(csin, sine)
UNARY(ccos, cosine)
UNARY(ctan, tangent)
UNARY(casin, arcSine)
UNARY(cacos, arcCosine)
UNARY(catan, arcTangent)
UNARY(csinh, hyperbolicSine)
UNARY(ccosh, hyperbolicCosine)
UNARY(ctanh, hyperbolicTangent)
UNARY(casinh, areaSine)
UNARY(cacosh, areaCosine)
UNARY(catanh, areaTangent)
#undef UNARY
DEFINE_FOR(double, )
DEFINE_FOR(float, f)
}
