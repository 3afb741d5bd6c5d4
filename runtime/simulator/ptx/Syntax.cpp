// What literals and names mean in a PTX module.
#include "simulator/ptx/Syntax.h"

#include <bit>
#include <charconv>

namespace ompc::simulator {

uint64_t Operand::literalAs(Type type) const {
  double real = kind == Integer  ? double(int64_t(value))
                : kind == Single ? std::bit_cast<float>(uint32_t(value))
                                 : std::bit_cast<double>(value);
  if (type == f32 && kind != Single)
    return std::bit_cast<uint32_t>(float(real));
  return type == f64 && kind != Double ? std::bit_cast<uint64_t>(real) : value;
}

const Symbol *Scope::find(std::string_view name) const {
  std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  uint64_t number = UINT64_MAX;
  std::from_chars(stem.end(), name.end(), number);
  for (const Scope *scope = this; scope; scope = scope->parent) {
    if (auto found = scope->symbols.find(name); found != scope->symbols.end())
      return &found->second;
    auto range = scope->symbols.find(std::string(stem) + "<>");
    if (range != scope->symbols.end() &&
        number < std::get<const Variable *>(range->second)->numbered)
      return &range->second;
  }
  return nullptr;
}

} // namespace ompc::simulator
