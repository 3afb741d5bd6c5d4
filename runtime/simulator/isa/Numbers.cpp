// Steps that many instructions share: parts of a register, rounding, and 16-bit floats.
#include "simulator/isa/Numbers.h"

#include <cfenv>

namespace ompc::simulator {

Slot field(Decoder &decoder, Slot whole, unsigned position, Type type) {
  unsigned bits = type.bits * type.elements;
  if (bits == 64)
    return whole;
  Handler extract = lanewise<int64_t, uint64_t>(
      {type.kind == Type::Signed ? Type::Signed : Type::Unsigned, 64},
      []<class T>(T word, uint64_t left, uint64_t right) { return T(word << left) >> right; });
  return decoder.apply(
      extract, {whole, decoder.constant(64 - position - bits), decoder.constant(64 - bits)});
}

Slot withField(Decoder &decoder, Slot whole, unsigned position, unsigned bits, Slot part) {
  auto insert = [](uint64_t word, uint64_t value, uint64_t shift, uint64_t mask) {
    return (word & ~mask) | (value << shift & mask);
  };
  return decoder.apply(lanewise(insert), {whole, part, decoder.constant(position),
                                          decoder.constant(UINT64_MAX >> (64 - bits) << position)});
}

Slot elementwise(Decoder &decoder, Type type, const std::vector<Slot> &operands,
                 const std::function<Slot(std::vector<Slot>)> &operation) {
  Slot low = operation(operands);
  if (type.elements == 1)
    return low;
  std::vector<Slot> upper;
  for (Slot operand : operands)
    upper.push_back(field(decoder, operand, type.bits, type.element()));
  return withField(decoder, low, type.bits, type.bits, operation(upper));
}

Rounding rounding(Decoder &decoder) {
  return Rounding(decoder.oneOf({"rn", "rz", "rm", "rp"}).value_or(0));
}

Slot applyRounded(Decoder &decoder, Rounding rounding, Handler handler, std::vector<Slot> inputs) {
  constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  Slot result = decoder.apply(handler, std::move(inputs), modes[int(rounding)]);
  if (rounding != Rounding::Nearest) {
    Instruction &made = decoder.function.code.back();
    made.inner = handler;
    made.run = [](Warp &warp, const Instruction &instruction, Mask lanes) {
      std::fesetround(instruction.immediate);
      instruction.inner(warp, instruction, lanes);
      std::fesetround(FE_TONEAREST);
    };
  }
  return result;
}

Slot flushed(Decoder &decoder, Slot value, Type type) {
  uint64_t exponent = type.kind == Type::BFloat ? 0x7F80
                      : type.bits == 16         ? 0x7C00
                      : type.bits == 32         ? 0x7F800000
                                                : 0x7FF0000000000000;
  auto flush = [](uint64_t word, uint64_t exponent, uint64_t sign) {
    return word & exponent ? word : word & sign;
  };
  return decoder.apply(lanewise(flush), {value, decoder.constant(exponent),
                                         decoder.constant(uint64_t(1) << (type.bits - 1))});
}

Slot saturated(Decoder &decoder, Slot value, Type type) {
  return decoder.apply(
      forFloats(type, []<class T>(T a) { return a > 0 ? std::min(a, T(1)) : T(0); }), {value});
}

double halfValue(uint16_t bits, bool isBFloat) {
  if (isBFloat)
    return std::bit_cast<float>(uint32_t(bits) << 16);
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  double magnitude = exponent == 31
                         ? (fraction ? NAN : INFINITY)
                         : std::ldexp(exponent ? 1024 + fraction : 2 * fraction, exponent - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

uint16_t halfBits(double value, bool isBFloat, Rounding rounding) {
  const int fractionBits = isBFloat ? 7 : 10, least = isBFloat ? -126 : -14;
  const int infinity = isBFloat ? 0x7F80 : 0x7C00, sign = std::signbit(value) << 15;
  if (!std::isfinite(value))
    return std::isnan(value) ? 0x7FFF : sign | infinity;
  int exponent = std::max(std::ilogb(value), least);
  double units = std::ldexp(std::abs(value), fractionBits - exponent);
  bool nearest = rounding == Rounding::Nearest;
  bool away = rounding == (sign ? Rounding::Down : Rounding::Up);
  units = nearest ? std::nearbyint(units) : away ? std::ceil(units) : std::floor(units);
  // The leading one of a normal number adds itself to the exponent, and so does a carry.
  int magnitude = ((exponent - least) << fractionBits) + int(units);
  return sign | std::min(magnitude, nearest || away ? infinity : infinity - 1);
}

Slot widened(Decoder &decoder, Slot value, Type from) {
  if (from.isHalf())
    return decoder.apply(lanewise([](uint16_t a, bool isBFloat) { return halfValue(a, isBFloat); }),
                         {value, decoder.constant(from.kind == Type::BFloat)});
  return from == f64 ? value : decoder.apply(lanewise([](float a) { return double(a); }), {value});
}

Slot narrowed(Decoder &decoder, Slot value, Type to, Rounding rounding) {
  if (to.isHalf()) {
    auto round = [](double a, bool isBFloat, Rounding mode) { return halfBits(a, isBFloat, mode); };
    return decoder.apply(lanewise(round), {value, decoder.constant(to.kind == Type::BFloat),
                                           decoder.constant(int(rounding))});
  }
  if (to == f64)
    return value;
  return applyRounded(decoder, rounding, lanewise([](double a) { return float(a); }), {value});
}

} // namespace ompc::simulator
