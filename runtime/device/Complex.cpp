// The functions of complex.h, with the special cases of C11's annex G. A complex value comes and
// goes by pointer. The inverse functions follow W. Kahan, "Branch cuts for complex elementary
// functions".
#include "device/Math.h"

namespace {

template <class Part> struct Pair {
  Part real, imaginary;
};
using Complex = Pair<double>;

constexpr double Infinity = __builtin_inf(), NotANumber = __builtin_nan("");
constexpr double HalfPi = 1.57079632679489661923, LogOfTwo = 0.69314718055994530942;
/// The square of a larger number may overflow, and that of a smaller one underflow.
constexpr double Huge = 0x1p500, Tiny = 0x1p-500;

bool isInfinite(double x) { return __builtin_isinf(x); }
bool isFinite(double x) { return __builtin_isfinite(x); }
bool isNaN(double x) { return __builtin_isnan(x); }
double largerPart(Complex z) { return fmax(fabs(z.real), fabs(z.imaginary)); }

Complex times(Complex a, Complex b) {
  return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

/// It turns each circular function into its hyperbolic twin, and back.
Complex swapped(Complex z) { return {z.imaginary, z.real}; }

double magnitude(Complex z) { return hypot(z.real, z.imaginary); }
double phase(Complex z) { return atan2(z.imaginary, z.real); }

/// A power of 4 that brings the magnitude well within range.
double scaleFor(Complex z) {
  return largerPart(z) > Huge ? 0.25 : largerPart(z) < Tiny ? 0x1p108 : 1;
}

double logOfMagnitude(Complex z) {
  const double larger = largerPart(z), scale = scaleFor(z);
  const double smaller = fabs(z.real) == larger ? z.imaginary : z.real;
  if (larger > 0.5 && larger < 2)
    return log1p(fma(smaller, smaller, (larger - 1) * (larger + 1))) / 2;
  return log(magnitude({z.real * scale, z.imaginary * scale})) - log(scale);
}

Complex logarithm(Complex z) { return {logOfMagnitude(z), phase(z)}; }

/// exp(x) * factor, which may be finite although exp(x) is not.
double timesExp(double x, double factor) {
  if (x < 700 || isNaN(x))
    return exp(x) * factor;
  const double root = exp(x / 4);
  return factor * root * root * root * root;
}

double timesCosh(double x, double factor) {
  return fabs(x) > 700 ? timesExp(fabs(x) - 1, factor * (exp(1) / 2)) : cosh(x) * factor;
}

double timesSinh(double x, double factor) {
  return fabs(x) > 700 ? timesCosh(x, copysign(1, x) * factor) : sinh(x) * factor;
}

Complex exponential(Complex z) {
  const auto [x, y] = z;
  if (y == 0)
    return {exp(x), y};
  if (isInfinite(x) && !isFinite(y))
    return x > 0 ? Complex{x, NotANumber} : Complex{0, copysign(0, y)};
  return {timesExp(x, cos(y)), timesExp(x, sin(y))};
}

// Finds the larger part first, so that nothing cancels.
Complex squareRoot(Complex z) {
  const auto [x, y] = z;
  if (isInfinite(y))
    return {Infinity, y};
  const double scale = scaleFor(z);
  const double larger =
      sqrt((magnitude({x * scale, y * scale}) + fabs(x * scale)) / 2) / sqrt(scale);
  const double smaller = larger == 0 ? 0 : fabs(y) / (2 * larger);
  return x >= 0 ? Complex{larger, copysign(smaller, y)} : Complex{smaller, copysign(larger, y)};
}

Complex hyperbolicSine(Complex z) {
  const auto [x, y] = z;
  if (y == 0)
    return {sinh(x), y};
  if (!isFinite(y) && (x == 0 || isInfinite(x)))
    return {x, NotANumber};
  return {timesSinh(x, cos(y)), timesCosh(x, sin(y))};
}

Complex hyperbolicCosine(Complex z) {
  const auto [x, y] = z;
  if (y == 0)
    return {cosh(x), copysign(1, x) * y};
  if (!isFinite(y) && (x == 0 || isInfinite(x)))
    return x == 0 ? Complex{NotANumber, x} : Complex{Infinity, NotANumber};
  return {timesCosh(x, cos(y)), timesSinh(x, sin(y))};
}

Complex hyperbolicTangent(Complex z) {
  const auto [x, y] = z;
  constexpr double NearlyOne = 22;
  if (x == 0 || y == 0)
    return {tanh(x), tan(y)};
  if (isInfinite(x) && !isFinite(y))
    return {copysign(1, x), copysign(0, y)};
  if (fabs(x) > NearlyOne && isFinite(y))
    return {copysign(1, x), 4 * sin(y) * cos(y) * exp(-2 * fabs(x))};
  const double t = tan(y), s = sinh(x), beta = 1 + t * t, divisor = 1 + beta * s * s;
  return {beta * sqrt(1 + s * s) * s / divisor, t / divisor};
}

Complex arcSine(Complex z) {
  const auto [x, y] = z;
  if (x == 0)
    return {x, asinh(y)};
  if (largerPart(z) > Huge)
    return {atan2(x, fabs(y)), copysign(logOfMagnitude(z) + LogOfTwo, y)};
  const Complex a = squareRoot({1 - x, -y}), b = squareRoot({1 + x, y});
  return {atan2(x, times(a, b).real), asinh(a.real * b.imaginary - a.imaginary * b.real)};
}

Complex arcCosine(Complex z) {
  const auto [x, y] = z;
  if (x == 0)
    return {HalfPi, -asinh(y)};
  if (largerPart(z) > Huge)
    return {atan2(fabs(y), x), -copysign(logOfMagnitude(z) + LogOfTwo, y)};
  const Complex a = squareRoot({1 - x, -y}), b = squareRoot({1 + x, y});
  return {2 * atan2(a.real, b.real), asinh(b.real * a.imaginary - b.imaginary * a.real)};
}

Complex areaCosine(Complex z) {
  const Complex angle = arcCosine(z);
  return {fabs(angle.imaginary), copysign(angle.real, z.imaginary)};
}

Complex areaTangent(Complex z) {
  const double x = fabs(z.real), y = z.imaginary;
  if (x == 0)
    return {z.real, atan(y)};
  if (largerPart(z) > Huge) {
    const double half = magnitude({x / 2, y / 2});
    const double real = isInfinite(half) ? 0 : x / half / 4 / half;
    return {copysign(real, z.real), isNaN(real) || isNaN(y) ? NotANumber : copysign(HalfPi, y)};
  }
  const double real = x == 1 && fabs(y) < Tiny ? (LogOfTwo - log(fabs(y))) / 2
                                               : log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return {copysign(real, z.real), x == 1 && y != 0 ? atan2(2, -fabs(y)) / 2 * copysign(1, y)
                                                   : atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

Complex sine(Complex z) { return swapped(hyperbolicSine(swapped(z))); }
Complex cosine(Complex z) { return hyperbolicCosine({-z.imaginary, z.real}); }
Complex tangent(Complex z) { return swapped(hyperbolicTangent(swapped(z))); }
Complex areaSine(Complex z) { return swapped(arcSine(swapped(z))); }
Complex arcTangent(Complex z) { return swapped(areaTangent(swapped(z))); }

Complex projection(Complex z) {
  return isInfinite(largerPart(z)) ? Complex{Infinity, copysign(0, z.imaginary)} : z;
}

Complex power(Complex base, Complex exponent) {
  if (exponent.real == 0 && exponent.imaginary == 0)
    return {1, 0};
  const Complex logOfBase = logarithm(base);
  // A real exponent has no imaginary part to multiply an infinite logarithm by.
  if (exponent.imaginary == 0)
    return exponential({exponent.real * logOfBase.real, exponent.real * logOfBase.imaginary});
  return exponential(times(exponent, logOfBase));
}

template <class Part> Complex widen(const Pair<Part> *z) { return {z->real, z->imaginary}; }
template <class Part> void narrow(Pair<Part> *result, Complex z) {
  *result = {Part(z.real), Part(z.imaginary)};
}

} // namespace

#define DEFINE_FOR(Part, suffix)                                                                   \
  Part cabs##suffix(Pair<Part> *z) { return Part(magnitude(widen(z))); }                           \
  Part carg##suffix(Pair<Part> *z) { return Part(phase(widen(z))); }                               \
  void cpow##suffix(Pair<Part> *result, Pair<Part> *base, Pair<Part> *exponent) {                  \
    narrow(result, power(widen(base), widen(exponent)));                                           \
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
DEFINE_FOR(double, )
DEFINE_FOR(float, f)
}
#undef UNARY
#undef DEFINE_FOR
