// Turns a routine's statements into instructions. Each opcode has a function in this folder that
// reads the statement through a Decoder, and says what the lanes compute.
#pragma once

#include "simulator/machine/Module.h"

namespace ompc::simulator {

class Decoder {
public:
  Decoder(Module &module, const Routine &routine);
  /// Fills the module's function for the routine, or throws a Refusal.
  void decode();

  // The statement's modifiers. Asking for one uses it up, and one that is left over is refused.
  bool has(std::string_view modifier);
  /// Uses them up only if all are there.
  bool hasAll(std::initializer_list<std::string_view> modifiers);
  /// The index of the first of `modifiers` that is there.
  std::optional<unsigned> oneOf(std::initializer_list<std::string_view> modifiers);
  unsigned need(std::initializer_list<std::string_view> modifiers);
  /// Uses up modifiers that change only how fast the hardware is.
  void ignore(std::initializer_list<std::string_view> prefixes);
  Type type();
  Space space();

  // Its operands.
  size_t operandCount() const { return statement->operands.size(); }
  const Operand &operand(size_t index);
  /// The parts of a list, or the operand alone.
  std::span<const Operand> parts(size_t index);
  Slot value(const Operand &operand, Type type = {});
  /// The same, without the offset that follows a name.
  Slot base(const Operand &operand, Type type = {});
  Slot source(size_t index, Type type = {}) { return value(operand(index), type); }
  /// Operands 1 to `count`.
  std::vector<Slot> sources(size_t count, Type type = {});
  Slot destination(const Operand &operand);
  const Symbol &symbol(const Operand &operand);
  const Variable *variableNamed(const Operand &operand);
  /// The rows that hold a parameter of a function or of a call, eight bytes in each.
  std::vector<Slot> rowsOf(const Operand &operand);
  std::vector<Slot> resultRows();
  bool isHeldInRows(const Variable *variable) const;

  // What it does.
  Slot constant(uint64_t value);
  Slot temporary();
  Slot carry();
  Instruction &emit(Instruction instruction);
  /// Emits an instruction with one output, which is returned.
  Slot apply(Handler handler, std::vector<Slot> inputs, uint64_t immediate = 0);
  void assign(Slot destination, Slot value);
  /// Makes `value` the statement's first operand.
  void result(Slot value) { assign(destination(operand(0)), value); }
  /// The result is `handler` of operands 1 to `count`.
  void compute(Handler handler, size_t count, Type type = {}) {
    result(apply(handler, sources(count, type)));
  }

  [[noreturn]] void refuse(std::string_view reason) const;

  Module &module;
  const Routine &routine;
  Function &function;

private:
  void enter();
  void decodeStatement();
  Slot newRegister(VirtualRegister kind);
  std::vector<Slot> rowsOf(const Variable &variable);
  Slot addressOf(const Variable &variable);
  Slot placeInFrame(const Variable &variable);

  const Statement *statement = nullptr;
  std::vector<std::string_view> modifiers;
  size_t operandsUsed = 0, firstInstruction = 0;
  std::optional<Slot> guard, carryFlag;

  std::vector<VirtualRegister> registers;
  std::map<std::pair<const Variable *, std::string_view>, Slot> named;
  std::map<const Variable *, std::vector<Slot>> parameterRows;
  std::map<const Variable *, uint64_t> frameOffsets;
  std::map<uint64_t, Slot> constants;
};

/// What each opcode means. The files of this folder each add a family.
using Opcodes = std::map<std::string_view, void (*)(Decoder &)>;
void addIntegerOpcodes(Opcodes &opcodes);
void addBitOpcodes(Opcodes &opcodes);
void addComparisonOpcodes(Opcodes &opcodes);
void addConversionOpcodes(Opcodes &opcodes);
void addMemoryOpcodes(Opcodes &opcodes);
void addAtomicOpcodes(Opcodes &opcodes);
void addCollectiveOpcodes(Opcodes &opcodes);
void addControlOpcodes(Opcodes &opcodes);
/// These come first for a statement with a floating-point type.
void addFloatingOpcodes(Opcodes &opcodes);

/// The value of %tid.x and its like.
std::optional<Slot> specialRegister(Decoder &decoder, std::string_view name);
/// What the driver gives a module for vprintf, malloc, free, __assertfail and libdevice, or null.
Handler systemCall(const Routine &routine);

void jump(Warp &warp, const Instruction &instruction, Mask lanes);
void jumpBack(Warp &warp, const Instruction &instruction, Mask lanes);
void leave(Warp &warp, const Instruction &instruction, Mask lanes);
/// Stores the inputs after the first, as values of `bytes` each.
Handler storeOf(unsigned bytes);

} // namespace ompc::simulator
