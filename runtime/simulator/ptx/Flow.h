// The basic blocks of a function, and the edges between them.
#pragma once

#include "simulator/ptx/Function.h"

namespace ompc::simulator {

struct BasicBlock {
  size_t begin, end;
  bool fallsThrough; ///< To the instruction at `end`.
  std::vector<size_t> successors, predecessors;
};

struct Flow {
  explicit Flow(const std::vector<Instruction> &code);

  std::vector<BasicBlock> blocks;
  std::vector<size_t> blockOf; ///< For each instruction.
};

} // namespace ompc::simulator
