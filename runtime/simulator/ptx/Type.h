// PTX's fundamental types and state spaces (PTX ISA, chapter 5).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ompc::simulator {

struct Type {
  enum Kind : uint8_t { Bits, Unsigned, Signed, Float, BFloat, Predicate };
  Kind kind = Bits;
  unsigned bits = 64;    ///< Of one element.
  unsigned elements = 1; ///< Two in a packed type, such as f16x2.

  unsigned bytes() const { return bits * elements / 8; }
  bool isFloating() const { return kind == Float || kind == BFloat; }
  bool isHalf() const { return isFloating() && bits == 16; }
  Type element() const { return {kind, bits}; }
  bool operator==(const Type &) const = default;
};

constexpr Type f32{Type::Float, 32}, f64{Type::Float, 64};

enum class Space : uint8_t { Generic, Global, Constant, Shared, Local, Parameter, Register };

/// Both take a name without its dot.
std::optional<Type> typeNamed(std::string_view name);
std::optional<Space> spaceNamed(std::string_view name);

constexpr uint64_t roundUp(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

} // namespace ompc::simulator
