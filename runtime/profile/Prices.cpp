// Most statements become one instruction. Moves vanish, and a division becomes a short routine.
#include "profile/Prices.h"

#include <algorithm>

namespace ompc::profile {

using Names = std::initializer_list<std::string_view>;

static bool isOneOf(std::string_view name, Names names) { return std::ranges::count(names, name); }

/// For a function of libdevice that the simulator has stood in for.
static Price priceOfMath(std::string_view name) {
  const bool isFloat = name.ends_with('f') && !isOneOf(name, {"erf", "modf"});
  name.remove_suffix(isFloat);
  const uint8_t slots =
      isOneOf(name, {"fabs", "fmax", "fmin", "fma", "floor", "ceil", "trunc", "rint", "copysign"})
          ? 1
      : name == "sqrt" ? 8
                       : 24;
  const uint8_t inDoubles = isFloat ? 0 : slots;
  return {slots, inDoubles, uint8_t(slots - inDoubles), inDoubles,
          uint8_t(slots * ArithmeticLatency)};
}

Price priceOf(const simulator::Statement &statement) {
  const auto is = [&](Names opcodes) { return isOneOf(statement.opcode, opcodes); };
  const auto has = [&](Names wanted) {
    return std::ranges::find_first_of(statement.modifiers, wanted) != statement.modifiers.end();
  };
  if (is({"mov", "cvta"}) || has({"param"}))
    return {};
  if (is({"bar", "barrier", "shfl"}))
    return {.slots = 1, .latency = SharedLatency, .isBarrier = !is({"shfl"}) && !has({"warp"})};
  for (const simulator::Operand &operand : statement.operands)
    if (is({"call"}) && operand.name.starts_with("__nv_") && statement.operands.size() == 3)
      return priceOfMath(std::string_view(operand.name).substr(5));

  const bool isDouble = has({"f64"}), isReal = isDouble || has({"f32"}),
             isWide = has({"s64", "u64"});
  Price price{.slots = 1};
  if (is({"div", "rem", "sqrt", "rcp"}) && !has({"approx"}))
    price.slots = isReal ? 8 : isWide ? 40 : 20;
  else if (is({"mul", "mad"}) && isWide)
    price.slots = 3;
  price.latency = price.slots * ArithmeticLatency;
  if (isDouble && !is({"ld", "st", "atom", "red", "selp"}))
    price.doubleSlots = price.slots;
  if (isReal)
    (isDouble ? price.doubleOperations : price.floatOperations) =
        is({"fma", "mad"}) ? 2 : is({"add", "sub", "mul", "div", "sqrt", "rcp"});
  return price;
}

} // namespace ompc::profile
