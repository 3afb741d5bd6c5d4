// Integer arithmetic (PTX ISA, sections 9.7.1 and 9.7.2).
#include "simulator/isa/Numbers.h"

#include <algorithm>

namespace ompc::simulator {
namespace {

template <class T>
using Wider = std::conditional_t<sizeof(T) == 8,
                                 std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>,
                                 std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>>;

Handler difference() {
  return lanewise([](uint64_t a, uint64_t b) { return a - b; });
}

/// a + b, or a - b, with what .cc, .sat and a carry from before ask for.
void addUp(Decoder &d, Type type, Slot a, Slot b, bool subtracts, bool takesCarry) {
  Handler combine = subtracts ? difference() : sum();
  if (d.has("sat")) {
    Slot exact = d.apply(combine, {field(d, a, 0, type), field(d, b, 0, type)});
    return d.result(d.apply(
        lanewise([](int64_t x) { return std::clamp<int64_t>(x, INT32_MIN, INT32_MAX); }), {exact}));
  }
  std::optional<Slot> carry;
  if (d.has("cc")) {
    auto carries = []<class T>(T x, T y, bool in, bool minus) {
      return (minus ? Wider<T>(x) - y - in : Wider<T>(x) + y + in) >> bitsOf<T> != 0;
    };
    carry = d.apply(lanewise<uint32_t, uint64_t>({Type::Unsigned, type.bits}, carries),
                    {a, b, takesCarry ? d.carry() : d.constant(0), d.constant(subtracts)});
  }
  Slot total = elementwise(d, type, {a, b}, [&](auto pair) { return d.apply(combine, pair); });
  d.result(takesCarry ? d.apply(combine, {total, d.carry()}) : total);
  if (carry)
    d.assign(d.carry(), *carry);
}

template <bool subtracts, bool takesCarry> void add(Decoder &d) {
  addUp(d, d.type(), d.source(1), d.source(2), subtracts, takesCarry);
}

Slot product(Decoder &d, Type type) {
  auto low = []<class T>(T a, T b) { return T(a * b); };
  auto high = []<class T>(T a, T b) { return T(Wider<T>(a) * b >> bitsOf<T>); };
  auto wide = []<class T>(T a, T b) { return Wider<T>(a) * b; };
  Handler handlers[] = {forIntegers(type, low), forIntegers(type, high),
                        lanewise<int16_t, int32_t, uint16_t, uint32_t>(type, wide)};
  return d.apply(handlers[d.need({"lo", "hi", "wide"})], d.sources(2));
}

Slot product24(Decoder &d, Type type) {
  auto multiply = []<class T>(T a, T b, uint32_t shift) {
    return T(Wider<T>(T(a << 8) >> 8) * (T(b << 8) >> 8) >> shift);
  };
  return d.apply(lanewise<int32_t, uint32_t>(type, multiply),
                 {d.source(1), d.source(2), d.constant(16 * d.need({"lo", "hi"}))});
}

template <auto multiply, bool takesCarry> void multiplyAdd(Decoder &d) {
  Type type = d.type();
  addUp(d, type, multiply(d, type), d.source(3), false, takesCarry);
}

template <bool greatest> void extreme(Decoder &d) {
  Type type = d.type();
  Handler choose = forIntegers(
      type.element(), []<class T>(T a, T b) { return greatest ? std::max(a, b) : std::min(a, b); });
  Handler atLeast = forIntegers(type.element(), []<class T>(T a) { return std::max(a, T(0)); });
  bool relu = d.has("relu");
  d.result(elementwise(d, type, d.sources(2), [&](auto pair) {
    Slot chosen = d.apply(choose, pair);
    return relu ? d.apply(atLeast, {chosen}) : chosen;
  }));
}

/// dp4a and dp2a: each part of the first operand times a byte of the second.
template <unsigned count> void dotProduct(Decoder &d) {
  Type first{d.type().kind, 32 / count}, second{d.type().kind, 8};
  unsigned firstByte = count == 2 ? 2 * d.need({"lo", "hi"}) : 0;
  Slot total = d.source(3);
  for (unsigned i = 0; i < count; i++)
    total = d.apply(lanewise([](uint64_t a, uint64_t b, uint64_t c) { return a * b + c; }),
                    {field(d, d.source(1), i * first.bits, first),
                     field(d, d.source(2), 8 * (firstByte + i), second), total});
  d.result(total);
}

// The ISA leaves division by zero open. It gives all ones here, and never a signal on the host.
constexpr auto quotient = []<class T>(T a, T b) {
  return b == 0 ? T(-1) : std::is_signed_v<T> && b == T(-1) ? T(-a) : T(a / b);
};
constexpr auto remainder = []<class T>(T a, T b) {
  return b == 0 ? T(-1) : std::is_signed_v<T> && b == T(-1) ? T(0) : T(a % b);
};

} // namespace

void addIntegerOpcodes(Opcodes &opcodes) {
  opcodes.insert({
      {"add", add<false, false>},
      {"addc", add<false, true>},
      {"sub", add<true, false>},
      {"subc", add<true, true>},
      {"mul", [](Decoder &d) { d.result(product(d, d.type())); }},
      {"mul24", [](Decoder &d) { d.result(product24(d, d.type())); }},
      {"mad", multiplyAdd<product, false>},
      {"madc", multiplyAdd<product, true>},
      {"mad24", multiplyAdd<product24, false>},
      {"div", plain<2, quotient>},
      {"rem", plain<2, remainder>},
      {"abs", plain<1, []<class T>(T a) { return T(a > 0 ? a : -a); }>},
      {"neg", plain<1, []<class T>(T a) { return T(-a); }>},
      {"sad", plain<3, []<class T>(T a, T b, T c) { return T(c + (a < b ? b - a : a - b)); }>},
      {"min", extreme<false>},
      {"max", extreme<true>},
      {"dp4a", dotProduct<4>},
      {"dp2a", dotProduct<2>},
  });
}

} // namespace ompc::simulator
