// The names of PTX's types and state spaces.
#include "simulator/ptx/Type.h"

#include <map>

namespace ompc::simulator {

std::optional<Type> typeNamed(std::string_view name) {
  using enum Type::Kind;
  static const std::map<std::string_view, Type> types = {
      {"b8", {Bits, 8}},           {"b16", {Bits, 16}},          {"b32", {Bits, 32}},
      {"b64", {Bits, 64}},         {"u8", {Unsigned, 8}},        {"u16", {Unsigned, 16}},
      {"u32", {Unsigned, 32}},     {"u64", {Unsigned, 64}},      {"s8", {Signed, 8}},
      {"s16", {Signed, 16}},       {"s32", {Signed, 32}},        {"s64", {Signed, 64}},
      {"f16", {Float, 16}},        {"f32", {Float, 32}},         {"f64", {Float, 64}},
      {"bf16", {BFloat, 16}},      {"pred", {Predicate, 1}},     {"f16x2", {Float, 16, 2}},
      {"bf16x2", {BFloat, 16, 2}}, {"u16x2", {Unsigned, 16, 2}}, {"s16x2", {Signed, 16, 2}},
      {"f32x2", {Float, 32, 2}}};
  auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Space> spaceNamed(std::string_view name) {
  using enum Space;
  static const std::map<std::string_view, Space> spaces = {
      {"global", Global},          {"const", Constant},        {"shared", Shared},
      {"shared::cta", Shared},     {"local", Local},           {"param", Parameter},
      {"param::entry", Parameter}, {"param::func", Parameter}, {"reg", Register}};
  auto found = spaces.find(name);
  return found == spaces.end() ? std::nullopt : std::optional(found->second);
}

} // namespace ompc::simulator
