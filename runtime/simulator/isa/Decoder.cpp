// Decodes a routine, statement by statement.
#include "simulator/isa/Decoder.h"

#include "simulator/isa/Lanewise.h"
#include "support/Format.h"

#include <algorithm>

namespace ompc::simulator {
namespace {

/// The name of the hardware's part that a statement needs, if the simulator has no such part.
const char *missingPart(const Statement &statement) {
  static const std::map<std::string_view, const char *> parts = [] {
    std::map<std::string_view, const char *> table;
    for (auto name : {"mma", "wmma", "wgmma", "tcgen05", "ldmatrix", "stmatrix", "movmatrix"})
      table[name] = "tensor cores";
    for (auto name : {"tex", "tld4", "txq", "istypep", "suld", "sust", "sured", "suq"})
      table[name] = "textures and surfaces";
    for (auto name : {"cluster", "shared::cluster", "mapa", "getctarank", "clusterlaunchcontrol"})
      table[name] = "clusters";
    for (auto name : {"mbarrier", "bulk", "tensormap"})
      table[name] = "asynchronous barriers and bulk copies";
    return table;
  }();
  for (const std::string &modifier : statement.modifiers)
    if (modifier != "cluster" || statement.opcode == "barrier") // Elsewhere it is only a scope.
      if (auto found = parts.find(modifier); found != parts.end())
        return found->second;
  auto found = parts.find(statement.opcode);
  return found == parts.end() ? nullptr : found->second;
}

Opcodes::mapped_type meaningOf(const Statement &statement) {
  static const auto [general, floating] = [] {
    std::pair<Opcodes, Opcodes> tables;
    for (auto add : {addIntegerOpcodes, addBitOpcodes, addComparisonOpcodes, addConversionOpcodes,
                     addMemoryOpcodes, addAtomicOpcodes, addCollectiveOpcodes, addControlOpcodes})
      add(tables.first);
    addFloatingOpcodes(tables.second);
    return tables;
  }();
  bool isFloating = std::ranges::any_of(statement.modifiers, [](const std::string &modifier) {
    return typeNamed(modifier).value_or(Type()).isFloating();
  });
  const Opcodes &table = isFloating && floating.contains(statement.opcode) ? floating : general;
  auto found = table.find(statement.opcode);
  return found == table.end() ? nullptr : found->second;
}

} // namespace

Decoder::Decoder(Module &module, const Routine &routine)
    : module(module), routine(routine), function(module.functions[routine.index]) {}

void Decoder::decode() {
  Statement edge{.line = routine.line, .opcode = routine.name};
  statement = &edge;
  enter();
  if (!routine.defined) {
    std::vector<Slot> parameters = function.code[0].outputs;
    emit({systemCall(routine), resultRows(), parameters});
  }
  std::vector<size_t> starts;
  for (const Statement &each : routine.statements) {
    starts.push_back(function.code.size());
    statement = &each;
    decodeStatement();
  }
  starts.push_back(function.code.size());
  statement = &edge;
  guard.reset();
  emit({.run = leave, .inputs = resultRows(), .diverts = true});

  for (Instruction &instruction : function.code)
    for (size_t &target : instruction.targets)
      target = starts[target];
  orderForConvergence(function, jump, jumpBack);
  assignRows(function, registers);
}

/// Parameters arrive in rows. One whose address is taken is copied to the frame.
void Decoder::enter() {
  emit({[](Warp &, const Instruction &, Mask) {}});
  if (routine.isKernel)
    return;
  std::set<std::string_view> addressed;
  for (const Statement &each : routine.statements)
    if (each.opcode == "mov" || each.opcode == "cvta")
      for (const Operand &operand : each.operands)
        addressed.insert(operand.name);
  for (const Variable *parameter : routine.parameters) {
    std::vector<Slot> rows = rowsOf(*parameter);
    function.code[0].outputs.insert(function.code[0].outputs.end(), rows.begin(), rows.end());
    if (parameter->space != Space::Parameter || !addressed.contains(parameter->name))
      continue;
    Slot address = placeInFrame(*parameter);
    for (size_t i = 0; i < rows.size(); i++)
      emit({.run = storeOf(8),
            .inputs = {address, rows[i]},
            .immediate = 8 * i,
            .space = Space::Local,
            .bytes = 8});
  }
}

void Decoder::decodeStatement() {
  if (const char *part = missingPart(*statement))
    refuse(format("{} are not simulated", part));
  auto meaning = meaningOf(*statement);
  if (!meaning)
    refuse("the simulator does not know this instruction");
  modifiers.assign(statement->modifiers.begin(), statement->modifiers.end());
  operandsUsed = 0;
  firstInstruction = function.code.size();
  guard.reset();
  if (statement->guard)
    guard = destination(*statement->guard);
  meaning(*this);
  if (!modifiers.empty())
    refuse(format("the simulator does not know the modifier '.{}' here", modifiers[0]));
  if (operandsUsed != operandCount())
    refuse("it has too many operands");
  if (firstInstruction < function.code.size())
    function.code[firstInstruction].begins = statement;
}

void Decoder::refuse(std::string_view reason) const {
  std::string spelling = statement->opcode;
  for (const std::string &modifier : statement->modifiers)
    spelling += "." + modifier;
  throw Refusal{statement->line, format("'{}': {}", spelling, reason)};
}

bool Decoder::has(std::string_view modifier) { return oneOf({modifier}).has_value(); }

bool Decoder::hasAll(std::initializer_list<std::string_view> wanted) {
  bool all =
      std::ranges::all_of(wanted, [&](auto one) { return std::ranges::count(modifiers, one); });
  if (all)
    ignore(wanted);
  return all;
}

std::optional<unsigned> Decoder::oneOf(std::initializer_list<std::string_view> choices) {
  auto found = std::ranges::find_first_of(modifiers, choices);
  if (found == modifiers.end())
    return std::nullopt;
  unsigned index = std::ranges::find(choices, *found) - choices.begin();
  modifiers.erase(found);
  return index;
}

unsigned Decoder::need(std::initializer_list<std::string_view> choices) {
  if (auto index = oneOf(choices))
    return *index;
  refuse(format("it needs a modifier such as '.{}'", *choices.begin()));
}

void Decoder::ignore(std::initializer_list<std::string_view> prefixes) {
  for (std::string_view prefix : prefixes)
    std::erase_if(modifiers, [&](std::string_view modifier) {
      return prefix.ends_with("::") ? modifier.starts_with(prefix) : modifier == prefix;
    });
}

Type Decoder::type() {
  for (std::string_view modifier : modifiers)
    if (auto type = typeNamed(modifier); type && has(modifier))
      return *type;
  refuse("it needs a type that the simulator knows");
}

Space Decoder::space() {
  for (std::string_view modifier : modifiers)
    if (auto space = spaceNamed(modifier); space && space != Space::Register && has(modifier))
      return *space;
  return Space::Generic;
}

Instruction &Decoder::emit(Instruction instruction) {
  if (!instruction.run)
    refuse("the simulator does not have it for this type");
  instruction.guard = guard;
  instruction.guardNegated = guard && statement->guard->negated;
  instruction.line = statement->line;
  instruction.source = statement->source;
  return function.code.emplace_back(std::move(instruction));
}

Slot Decoder::apply(Handler handler, std::vector<Slot> inputs, uint64_t immediate) {
  return emit({.run = handler,
               .outputs = {temporary()},
               .inputs = std::move(inputs),
               .immediate = immediate})
      .outputs[0];
}

void Decoder::assign(Slot destination, Slot value) {
  std::vector<Slot> &last = function.code.back().outputs;
  if (value >= 0 && registers[value].temporary && last == std::vector{value})
    last[0] = destination;
  else
    emit({lanewise([](uint64_t a) { return a; }), {destination}, {value}});
}

} // namespace ompc::simulator
