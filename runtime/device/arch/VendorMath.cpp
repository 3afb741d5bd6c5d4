// math.h for hardware GPUs, on NVIDIA's libdevice or ROCm's OCML. `vgpu` and `cpu` use the host's.

#ifdef __NVPTX__
#define FOR_DOUBLE(name) __nv_##name
#define FOR_FLOAT(name) __nv_##name##f
#define ON_STACK
#else
#define FOR_DOUBLE(name) __ocml_##name##_f64
#define FOR_FLOAT(name) __ocml_##name##_f32
#define ON_STACK __attribute__((address_space(5)))
#endif

#define FORWARD(result, name, vendorName, parameters, arguments)                                   \
  result vendorName parameters;                                                                    \
  result name parameters { return vendorName arguments; }

/// OCML takes the place for a second result on the stack.
#define FORWARD_WITH_POINTERS(suffix, vendor)                                                      \
  Real vendor(frexp)(Real, ON_STACK int *);                                                        \
  Real vendor(modf)(Real, ON_STACK Real *);                                                        \
  Real vendor(remquo)(Real, Real, ON_STACK int *);                                                 \
  Real frexp##suffix(Real x, int *exponent) { return viaStack(vendor(frexp), exponent, x); }       \
  Real modf##suffix(Real x, Real *whole) { return viaStack(vendor(modf), whole, x); }              \
  Real remquo##suffix(Real x, Real y, int *bits) { return viaStack(vendor(remquo), bits, x, y); }

template <class Second> static auto viaStack(auto function, Second *out, auto... arguments) {
  Second second;
  const auto first = function(arguments..., (ON_STACK Second *)&second);
  *out = second;
  return first;
}

namespace doubles {
using Real = double;
extern "C" {
#define MATH(result, name, parameters, arguments)                                                  \
  FORWARD(result, name, FOR_DOUBLE(name), parameters, arguments)
#include "device/Math.def"
FORWARD_WITH_POINTERS(, FOR_DOUBLE)
}
} // namespace doubles

namespace floats {
using Real = float;
extern "C" {
#define MATH(result, name, parameters, arguments)                                                  \
  FORWARD(result, name##f, FOR_FLOAT(name), parameters, arguments)
#include "device/Math.def"
FORWARD_WITH_POINTERS(f, FOR_FLOAT)
}
} // namespace floats
