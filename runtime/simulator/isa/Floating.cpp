// Floating-point arithmetic (PTX ISA, sections 9.7.3 and 9.7.4). An approximate instruction gives
// the rounded exact result here, which lies within the error that the ISA allows it.
#include "simulator/isa/Numbers.h"

namespace ompc::simulator {
namespace {

/// Applies `operation` under the modifiers that all of these instructions may have.
template <size_t count, auto operation> void arithmetic(Decoder &d) {
  const Type whole = d.type(), type = whole.element();
  const Type worked = type.isHalf() ? f64 : type;
  const Rounding mode = rounding(d);
  const bool flushes = d.has("ftz"), saturates = d.has("sat"), relu = d.has("relu");
  d.ignore({"approx", "full"});
  d.result(elementwise(d, whole, d.sources(count, whole), [&](std::vector<Slot> inputs) {
    for (Slot &input : inputs) {
      input = flushes ? flushed(d, input, type) : input;
      input = type.isHalf() ? widened(d, input, type) : input;
    }
    Slot result = applyRounded(d, mode, forFloats(worked, operation), inputs);
    if (saturates)
      result = saturated(d, result, worked);
    if (relu)
      result = d.apply(forFloats(worked, []<class T>(T a) { return a <= 0 ? T(0) : a; }), {result});
    if (type.isHalf())
      result = narrowed(d, result, type, mode);
    return flushes ? flushed(d, result, type) : result;
  }));
}

/// abs, neg and copysign change only the sign bit, even of a NaN.
template <size_t count, auto operation> void onSign(Decoder &d) {
  Type type = d.type();
  bool flushes = d.has("ftz");
  d.result(elementwise(d, type, d.sources(count, type), [&](std::vector<Slot> inputs) {
    if (flushes)
      inputs[0] = flushed(d, inputs[0], type.element());
    inputs.push_back(d.constant(uint64_t(1) << (type.bits - 1)));
    return d.apply(lanewise(operation), inputs);
  }));
}

template <bool greatest> void extreme(Decoder &d) {
  constexpr auto choose = []<class T>(T a, T b) {
    return greatest ? maximum(a, b) : minimum(a, b);
  };
  if (d.has("NaN"))
    arithmetic<2, []<class T>(T a, T b) {
      return std::isunordered(a, b) ? a + b : greatest ? maximum(a, b) : minimum(a, b);
    }>(d);
  else
    arithmetic<2, choose>(d);
}

/// rcp and rsqrt with .approx.ftz.f64 read and write only the upper half of a double.
template <auto operation> void reciprocal(Decoder &d) {
  if (!d.hasAll({"approx", "ftz", "f64"}))
    return arithmetic<1, operation>(d);
  auto coarse = [](uint64_t word) {
    constexpr uint64_t upper = 0xFFFFFFFF00000000;
    double result = decltype(operation)()(as<double>(word & upper));
    return std::isnan(result) ? 0x7FFFFFFF00000000 : wordOf(result) & upper;
  };
  d.result(flushed(d, d.apply(lanewise(coarse), {flushed(d, d.source(1, f64), f64)}), f64));
}

void test(Decoder &d) {
  enum { Zero = 1, Subnormal = 2, Normal = 4, Infinite = 8, NotANumber = 16 };
  constexpr unsigned classes[] = {
      Zero | Subnormal | Normal, Infinite, NotANumber - 1, NotANumber, Zero | Normal, Subnormal};
  unsigned asked = d.need({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  auto isIn = []<class T>(T a, uint32_t set) {
    return (__builtin_fpclassify(NotANumber, Infinite, Normal, Subnormal, Zero, a) & set) != 0;
  };
  Type type = d.type();
  d.result(d.apply(forFloats(type, isIn), {d.source(1, type), d.constant(classes[asked])}));
}

constexpr auto fused = []<class T>(T a, T b, T c) { return std::fma(a, b, c); };

} // namespace

void addFloatingOpcodes(Opcodes &opcodes) {
  opcodes.insert({
      {"add", arithmetic<2, []<class T>(T a, T b) { return a + b; }>},
      {"sub", arithmetic<2, []<class T>(T a, T b) { return a - b; }>},
      {"mul", arithmetic<2, []<class T>(T a, T b) { return a * b; }>},
      {"div", arithmetic<2, []<class T>(T a, T b) { return a / b; }>},
      {"fma", arithmetic<3, fused>},
      {"mad", arithmetic<3, fused>},
      {"sqrt", arithmetic<1, []<class T>(T a) { return std::sqrt(a); }>},
      {"sin", arithmetic<1, []<class T>(T a) { return std::sin(a); }>},
      {"cos", arithmetic<1, []<class T>(T a) { return std::cos(a); }>},
      {"tanh", arithmetic<1, []<class T>(T a) { return std::tanh(a); }>},
      {"lg2", arithmetic<1, []<class T>(T a) { return std::log2(a); }>},
      {"ex2", arithmetic<1, []<class T>(T a) { return std::exp2(a); }>},
      {"rcp", reciprocal<[]<class T>(T a) { return 1 / a; }>},
      {"rsqrt", reciprocal<[]<class T>(T a) { return T(1 / std::sqrt(double(a))); }>},
      {"min", extreme<false>},
      {"max", extreme<true>},
      {"abs", onSign<1, [](uint64_t a, uint64_t sign) { return a & ~sign; }>},
      {"neg", onSign<1, [](uint64_t a, uint64_t sign) { return a ^ sign; }>},
      {"copysign",
       onSign<2, [](uint64_t a, uint64_t b, uint64_t sign) { return (a & sign) | (b & ~sign); }>},
      {"testp", test},
  });
}

} // namespace ompc::simulator
