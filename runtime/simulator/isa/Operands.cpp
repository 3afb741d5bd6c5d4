// Finds the row for each of a statement's operands: a register, a constant or an address.
#include "simulator/isa/Decoder.h"
#include "simulator/isa/Lanewise.h"
#include "simulator/machine/Model.h"
#include "support/Format.h"

#include <algorithm>

namespace ompc::simulator {

const Operand &Decoder::operand(size_t index) {
  if (index >= operandCount())
    refuse("it has too few operands");
  operandsUsed = std::max(operandsUsed, index + 1);
  return statement->operands[index];
}

std::span<const Operand> Decoder::parts(size_t index) {
  const Operand &whole = operand(index);
  return whole.kind == Operand::List ? std::span(whole.parts) : std::span(&whole, 1);
}

std::vector<Slot> Decoder::sources(size_t count, Type type) {
  std::vector<Slot> slots;
  for (size_t index = 1; index <= count; index++)
    slots.push_back(source(index, type));
  return slots;
}

const Symbol &Decoder::symbol(const Operand &operand) {
  if (operand.kind != Operand::Name)
    refuse("an operand must be a name");
  const Symbol *found = statement->scope->find(operand.name);
  if (!found)
    refuse(format("'{}' is not declared", operand.name));
  return *found;
}

const Variable *Decoder::variableNamed(const Operand &operand) {
  const Symbol *found =
      operand.kind == Operand::Name ? statement->scope->find(operand.name) : nullptr;
  auto *variable = std::get_if<const Variable *>(found);
  return variable ? *variable : nullptr;
}

Slot Decoder::newRegister(VirtualRegister kind) {
  registers.push_back(kind);
  return registers.size() - 1;
}

Slot Decoder::temporary() { return newRegister({64, true}); }

Slot Decoder::carry() { return *(carryFlag ? carryFlag : carryFlag = newRegister({1, false})); }

Slot Decoder::constant(uint64_t value) {
  auto [entry, fresh] = constants.emplace(value, ~Slot(function.constants.size()));
  if (fresh)
    function.constants.emplace_back().fill(value);
  return entry->second;
}

Slot Decoder::destination(const Operand &operand) {
  if (operand.name == "_")
    return temporary();
  const Variable *variable = variableNamed(operand);
  if (!variable || variable->space != Space::Register) {
    symbol(operand);
    refuse(format("'{}' is not a register", operand.name));
  }
  if (!variable->numbered)
    return rowsOf(*variable)[0];
  auto [entry, fresh] = named.try_emplace({variable, operand.name});
  if (fresh)
    entry->second = newRegister({variable->type.bits * variable->type.elements, false});
  return entry->second;
}

Slot Decoder::base(const Operand &operand, Type type) {
  if (operand.kind <= Operand::Double)
    return constant(operand.literalAs(type));
  if (const Variable *variable = variableNamed(operand))
    return variable->space == Space::Register ? destination(operand) : addressOf(*variable);
  if (auto special = specialRegister(*this, operand.name))
    return *special;
  auto *callee = std::get_if<Routine *>(&symbol(operand));
  if (!callee)
    refuse(format("'{}' is a label, and has no value", operand.name));
  function.addressed.insert((*callee)->index);
  return constant(simulator::addressOf(**callee));
}

Slot Decoder::value(const Operand &operand, Type type) {
  Slot slot = base(operand, type);
  if (operand.negated)
    return apply(lanewise([](bool a) { return !a; }), {slot});
  bool hasOffset = operand.kind == Operand::Name && operand.value;
  return hasOffset ? apply(sum(), {slot, constant(operand.value)}) : slot;
}

bool Decoder::isHeldInRows(const Variable *variable) const {
  return variable && variable->space == Space::Parameter &&
         !(routine.isKernel && std::ranges::count(routine.parameters, variable));
}

std::vector<Slot> Decoder::rowsOf(const Variable &variable) {
  if (variable.bytes > maxStackBytes || (variable.space == Space::Register && variable.bytes == 0))
    refuse(format("'{}' cannot be held in registers", variable.name));
  auto [entry, fresh] = parameterRows.try_emplace(&variable);
  for (uint64_t at = 0; fresh && at < variable.bytes; at += 8) {
    unsigned bits = 8 * std::min<uint64_t>(variable.bytes - at, 8);
    entry->second.push_back(newRegister({variable.type.kind == Type::Predicate ? 1 : bits, false}));
  }
  return entry->second;
}

std::vector<Slot> Decoder::rowsOf(const Operand &operand) {
  const Variable *variable = variableNamed(operand);
  return isHeldInRows(variable) ? rowsOf(*variable) : std::vector{value(operand)};
}

std::vector<Slot> Decoder::resultRows() {
  std::vector<Slot> rows;
  for (const Variable *result : routine.results)
    std::ranges::copy(rowsOf(*result), std::back_inserter(rows));
  return rows;
}

Slot Decoder::placeInFrame(const Variable &variable) {
  uint64_t alignment = std::max<uint64_t>(variable.alignment, 8);
  auto [entry, fresh] = frameOffsets.emplace(&variable, roundUp(function.frameBytes, alignment));
  if (fresh) {
    function.frameBytes = entry->second + roundUp(variable.bytes, 8);
    function.frameAlignment = std::max(function.frameAlignment, alignment);
  }
  auto inFrame = [](const Warp &warp, uint64_t offset, unsigned lane) -> uint64_t {
    return warp.frame->variables[lane] + offset;
  };
  return apply(byLane(inFrame), {}, entry->second);
}

Slot Decoder::addressOf(const Variable &variable) {
  if (variable.space == Space::Local || frameOffsets.contains(&variable))
    return placeInFrame(variable);
  if (variable.space == Space::Shared) {
    // Each kernel that reaches this function may have the variable in another place.
    auto &all = module.sharedVariables;
    size_t index = std::ranges::find(all, &variable) - all.begin();
    if (index == all.size())
      all.push_back(&variable);
    function.sharedVariables.insert(index);
    auto inShared = [](const Warp &warp, uint64_t index, unsigned) -> uint64_t {
      return warp.launch.kernel.sharedOffsets[index];
    };
    return apply(byLane(inShared), {}, index);
  }
  if (auto found = module.addresses.find(&variable); found != module.addresses.end())
    return constant(found->second);
  auto parameter = std::ranges::find(routine.parameters, &variable);
  if (!routine.isKernel || parameter == routine.parameters.end())
    refuse(format("'{}' has no address in this module", variable.name));
  return constant(layOut(routine.parameters)[parameter - routine.parameters.begin()]);
}

} // namespace ompc::simulator
