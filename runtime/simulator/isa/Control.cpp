// Branches, calls and the end of a thread (PTX ISA, section 9.7.12).
#include "simulator/isa/Decoder.h"
#include "simulator/machine/Warp.h"
#include "support/Format.h"

#include <algorithm>

namespace ompc::simulator {

void jump(Warp &warp, const Instruction &instruction, Mask lanes) {
  warp.jump(lanes, instruction.targets[0]);
}

void jumpBack(Warp &warp, const Instruction &instruction, Mask lanes) {
  warp.loop(lanes, instruction.targets[0]);
}

void leave(Warp &warp, const Instruction &instruction, Mask lanes) {
  warp.leave(lanes, instruction.inputs);
}

namespace {

/// Visits each group of lanes that have the same value in `row`.
template <class T, class Visit> void byValue(const Row &row, Mask lanes, Visit visit) {
  while (lanes) {
    T value = row[*Lanes(lanes)];
    Mask group = 0;
    for (unsigned lane : Lanes(lanes))
      group |= Mask(T(row[lane]) == value) << lane;
    visit(value, group);
    lanes &= ~group;
  }
}

size_t labelled(Decoder &d, const Operand &name) {
  auto *label = std::get_if<Label>(&d.symbol(name));
  if (!label)
    d.refuse(format("'{}' is not a label", name.name));
  return label->statement;
}

void branch(Decoder &d) {
  d.ignore({"uni"});
  d.emit({.run = jump, .targets = {labelled(d, d.operand(0))}, .diverts = true});
}

void branchByIndex(Decoder &d) {
  d.ignore({"uni", "idx"});
  auto *names = std::get_if<BranchTargets>(&d.symbol(d.operand(1)));
  if (!names)
    d.refuse("it needs a list of .branchtargets");
  Instruction made{.inputs = {d.source(0)}, .diverts = true};
  for (const Operand &name : *names)
    made.targets.push_back(labelled(d, name));
  made.run = [](Warp &warp, const Instruction &instruction, Mask lanes) {
    byValue<uint32_t>(warp.in(instruction.inputs[0]), lanes, [&](uint32_t index, Mask group) {
      if (index >= instruction.targets.size())
        warp.fault(cuda::Result::InvalidPc, *Lanes(group), "a thread jumps past its table's end");
      warp.jump(group, instruction.targets[index]);
    });
  };
  d.emit(made);
}

void callAt(Warp &warp, const Instruction &instruction, Mask lanes) {
  const std::vector<Function> &functions = warp.launch.kernel.module->functions;
  byValue<Address>(warp.in(instruction.inputs[0]), lanes, [&](Address address, Mask group) {
    uint64_t index = std::rotr(address - startOf(Window::Code), 4);
    if (index >= functions.size() || functions[index].code.empty() ||
        functions[index].routine->isKernel)
      warp.fault(cuda::Result::InvalidPc, *Lanes(group),
                 "a thread calls through a pointer that is not to a function of the device");
    warp.call(group, functions[index], std::span(instruction.inputs).subspan(1));
  });
}

void call(Decoder &d) {
  d.ignore({"uni"});
  Instruction made{callAt};
  size_t at = 0;
  if (d.operand(0).kind == Operand::List)
    for (const Operand &result : d.parts(at++))
      std::ranges::copy(d.isHeldInRows(d.variableNamed(result))
                            ? d.rowsOf(result)
                            : std::vector{d.destination(result)},
                        std::back_inserter(made.outputs));
  const Operand &target = d.operand(at++);
  if (auto *callee = std::get_if<Routine *>(&d.symbol(target))) {
    if (!(*callee)->defined && !systemCall(**callee))
      d.refuse(format("'{}' is not defined in this module", target.name));
    d.function.callees.insert((*callee)->index);
    made.inputs = {d.constant(addressOf(**callee))};
  } else {
    d.function.callsIndirectly = true;
    made.inputs = {d.value(target)};
    d.operand(d.operandCount() - 1); // The prototype.
  }
  if (at < d.operandCount() && d.operand(at).kind == Operand::List)
    for (const Operand &argument : d.parts(at))
      std::ranges::copy(d.rowsOf(argument), std::back_inserter(made.inputs));
  d.emit(made);
}

void ret(Decoder &d) {
  d.ignore({"uni"});
  d.emit({.run = leave, .inputs = d.resultRows(), .diverts = true});
}

void exitThread(Decoder &d) {
  d.emit({.run = [](Warp &warp, const Instruction &, Mask lanes) { warp.exit(lanes); },
          .diverts = true});
}

void trap(Decoder &d) {
  Handler stop = [](Warp &warp, const Instruction &, Mask lanes) {
    warp.fault(cuda::Result::LaunchFailed, *Lanes(lanes), "a thread stops the kernel with a trap");
  };
  d.emit({.run = stop, .diverts = true});
}

void sleep(Decoder &d) {
  d.type();
  d.emit({[](Warp &warp, const Instruction &, Mask) { warp.polled(); }, {}, {d.source(0)}});
}

} // namespace

void addControlOpcodes(Opcodes &opcodes) {
  opcodes.insert({{"bra", branch},
                  {"brx", branchByIndex},
                  {"call", call},
                  {"ret", ret},
                  {"exit", exitThread},
                  {"trap", trap},
                  {"brkpt", trap},
                  {"nanosleep", sleep}});
}

} // namespace ompc::simulator
