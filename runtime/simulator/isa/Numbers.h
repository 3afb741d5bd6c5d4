// Steps that many instructions share: parts of a register, rounding, and 16-bit floats.
#pragma once

#include "simulator/isa/Decoder.h"
#include "simulator/isa/Lanewise.h"

#include <cmath>

namespace ompc::simulator {

/// An instruction that is `operation` of `count` integers, and has no modifier but its type.
template <size_t count, auto operation> void plain(Decoder &d) {
  d.compute(forIntegers(d.type(), operation), count);
}

/// The value of `type` that starts at bit `position`, extended as the type says.
Slot field(Decoder &decoder, Slot whole, unsigned position, Type type);
/// `whole` with `bits` bits from `position` on replaced by `part`.
Slot withField(Decoder &decoder, Slot whole, unsigned position, unsigned bits, Slot part);

/// Applies `operation` to each element of a packed type, or to the operands as they are.
Slot elementwise(Decoder &decoder, Type type, const std::vector<Slot> &operands,
                 const std::function<Slot(std::vector<Slot>)> &operation);

enum class Rounding : uint8_t { Nearest, TowardZero, Down, Up };
/// The statement's .rn, .rz, .rm or .rp.
Rounding rounding(Decoder &decoder);
Slot applyRounded(Decoder &decoder, Rounding rounding, Handler handler, std::vector<Slot> inputs);

/// For .ftz: a subnormal value becomes a zero of its sign.
Slot flushed(Decoder &decoder, Slot value, Type type);
/// For .sat, of an f32 or an f64.
Slot saturated(Decoder &decoder, Slot value, Type type);

/// Any floating-point value as an f64, and back.
Slot widened(Decoder &decoder, Slot value, Type from);
Slot narrowed(Decoder &decoder, Slot value, Type to, Rounding rounding = Rounding::Nearest);

double halfValue(uint16_t bits, bool isBFloat);
uint16_t halfBits(double value, bool isBFloat, Rounding rounding = Rounding::Nearest);

inline float flushed(float value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0f, value) : value;
}

/// -0 is less than +0, and a NaN loses to a number.
template <class T> T minimum(T a, T b) {
  return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}
template <class T> T maximum(T a, T b) {
  return std::isnan(b) || a > b || (a == b && std::signbit(b)) ? a : b;
}

} // namespace ompc::simulator
