// A loaded module: its functions, ready to execute, and the places of its variables.
#pragma once

#include "simulator/machine/Memory.h"
#include "simulator/ptx/Function.h"

namespace ompc::simulator {

struct Module;

struct Kernel {
  const Module *module;
  const Function *function;
  std::vector<uint64_t> parameterOffsets; ///< With their end, last.
  /// For each shared variable of the module. Only those that the kernel can reach take room.
  std::vector<uint32_t> sharedOffsets;
  uint64_t sharedBytes = 0, maxDynamicSharedBytes = 0;
  uint64_t stackBytes = 0; ///< For the deepest chain of calls that has no recursion.
  unsigned registers = 0;
  bool registersEstimated = true;
  bool usesHeap = false;

  unsigned maxThreads() const;
};

struct Module {
  explicit Module(Memory &memory) : memory(memory) {}
  ~Module();

  Memory &memory;
  Syntax syntax;
  std::vector<Function> functions; ///< One for each routine.
  std::map<const Variable *, Address> addresses;
  std::vector<const Variable *> sharedVariables;
  std::map<std::string, Kernel, std::less<>> kernels;
};

constexpr Address addressOf(const Routine &routine) {
  return startOf(Window::Code) + 16 * routine.index;
}

/// Where each of `variables` starts when they are laid out in order, and where the last one ends.
std::vector<uint64_t> layOut(const std::vector<const Variable *> &variables);

/// What a call takes of the stack beside the callee's variables: the way back.
constexpr unsigned callOverhead = 16;

} // namespace ompc::simulator
