// Moves between registers, and conversions between types (PTX ISA, section 9.7.9).
#include "simulator/isa/Numbers.h"

#include <algorithm>

namespace ompc::simulator {
namespace {

void move(Decoder &d) {
  Type type = d.type();
  std::span<const Operand> results = d.parts(0), values = d.parts(1);
  size_t count = results.size() * values.size();
  if ((count != results.size() && count != values.size()) || !std::has_single_bit(count) ||
      count > std::max(type.bytes(), 1u))
    d.refuse("it packs or unpacks two or four parts");
  Type part = count == 1 ? type : Type{Type::Bits, unsigned(type.bits / count)};
  Slot whole = d.value(values[0], part);
  for (size_t i = 1; i < values.size(); i++)
    whole = withField(d, whole, i * part.bits, part.bits, d.value(values[i], part));
  for (size_t i = 0; i < results.size(); i++)
    d.assign(d.destination(results[i]),
             results.size() == 1 ? whole : field(d, whole, i * part.bits, part));
}

/// The least and the greatest value of an integer type.
std::array<Slot, 2> range(Decoder &d, Type type) {
  bool isSigned = type.kind == Type::Signed;
  uint64_t greatest = UINT64_MAX >> (64 - type.bits + isSigned);
  return {d.constant(isSigned ? ~greatest : 0), d.constant(greatest)};
}

Type widest(Type type) { return {type.kind == Type::Signed ? Type::Signed : Type::Unsigned, 64}; }

Slot integerToInteger(Decoder &d, Slot value, Type to, Type from) {
  if (!d.has("sat"))
    return field(d, to.bits > from.bits ? field(d, value, 0, from) : value, 0, to);
  auto clamp = []<class T>(T a, int64_t least, uint64_t greatest) {
    return uint64_t(std::clamp<__int128_t>(a, least, greatest));
  };
  auto [least, greatest] = range(d, to);
  return d.apply(lanewise<int64_t, uint64_t>(widest(from), clamp),
                 {field(d, value, 0, from), least, greatest});
}

Slot integerToFloat(Decoder &d, Slot value, Type to, Type from) {
  // The host's steps for a uint64_t would make -0 of 0 when they round down.
  auto toFloat = []<class T>(T a) { return a ? float(a) : 0; };
  auto toDouble = []<class T>(T a) { return a ? double(a) : 0; };
  Rounding mode = rounding(d);
  Slot result = applyRounded(d, mode,
                             to == f32 ? lanewise<int64_t, uint64_t>(widest(from), toFloat)
                                       : lanewise<int64_t, uint64_t>(widest(from), toDouble),
                             {field(d, value, 0, from)});
  if (d.has("sat"))
    result = saturated(d, result, to == f32 ? f32 : f64);
  return to.isHalf() ? narrowed(d, result, to, mode) : result;
}

/// A value as an f64, rounded to a whole number if the statement asks for that.
Slot fromFloat(Decoder &d, Slot value, Type from, bool flushes) {
  value = widened(d, flushes && from == f32 ? flushed(d, value, from) : value, from);
  const Handler round[] = {lanewise([](double a) { return std::nearbyint(a); }),
                           lanewise([](double a) { return std::trunc(a); }),
                           lanewise([](double a) { return std::floor(a); }),
                           lanewise([](double a) { return std::ceil(a); })};
  auto mode = d.oneOf({"rni", "rzi", "rmi", "rpi"});
  return mode ? d.apply(round[*mode], {value}) : value;
}

Slot floatToInteger(Decoder &d, Slot value, Type to, Type from, bool flushes) {
  d.ignore({"sat"}); // It always does.
  auto clamp = []<class T>(double a, T least, T greatest, T forNan) {
    return std::isnan(a)           ? forNan
           : a <= double(least)    ? least
           : a >= double(greatest) ? greatest
                                   : T(a);
  };
  auto [least, greatest] = range(d, to);
  uint64_t topBit = (to.kind == Type::Signed ? UINT64_MAX : 1) << (to.bits - 1);
  return d.apply(lanewise<int64_t, uint64_t>(widest(to), clamp),
                 {fromFloat(d, value, from, flushes), least, greatest,
                  d.constant(from == f64 || to.bits == 64 ? topBit : 0)});
}

void convert(Decoder &d) {
  Type to = d.type(), from = d.type();
  if (from.elements != 1 || from.kind == Type::Predicate || to.kind == Type::Predicate ||
      (to.elements != 1 && !from.isFloating()))
    d.refuse("the simulator does not have it for these types");
  bool flushes = d.has("ftz");
  Slot value = d.source(1, from);
  if (!from.isFloating())
    return d.result((to.isFloating() ? integerToFloat : integerToInteger)(d, value, to, from));
  if (!to.isFloating())
    return d.result(floatToInteger(d, value, to, from, flushes));

  Rounding mode = rounding(d);
  bool saturates = d.has("sat"), relu = d.has("relu");
  auto one = [&](Slot source) {
    Slot result = fromFloat(d, source, from, flushes);
    result = saturates ? saturated(d, result, f64) : result;
    result = relu ? d.apply(lanewise([](double a) { return a <= 0 ? 0 : a; }), {result}) : result;
    result = narrowed(d, result, to.element(), mode);
    return flushes && to == f32 ? flushed(d, result, to) : result;
  };
  d.result(to.elements == 1 ? one(value)
                            : withField(d, one(d.source(2, from)), to.bits, to.bits, one(value)));
}

} // namespace

void addConversionOpcodes(Opcodes &opcodes) { opcodes.insert({{"mov", move}, {"cvt", convert}}); }

} // namespace ompc::simulator
