// A function in the form that warps execute: decoded instructions over rows of registers.
#pragma once

#include "simulator/ptx/Syntax.h"

#include <array>
#include <set>

namespace ompc::simulator {

constexpr unsigned warpSize = 32;

/// A set of a warp's lanes.
using Mask = uint32_t;
constexpr Mask allLanes = ~Mask(0);

/// One register of each lane. A narrow value is in the low bits, and a predicate is the lowest.
struct alignas(32) Row : std::array<uint64_t, warpSize> {};

/// The number of a row: of the frame's registers or, complemented, of the function's constants.
using Slot = int32_t;

class Warp;
struct Instruction;
/// Executes an instruction for some lanes.
using Handler = void (*)(Warp &, const Instruction &, Mask);

/// One step of a warp. A PTX statement may take several: each modifier and each address is one.
struct Instruction {
  Handler run = nullptr;
  std::vector<Slot> outputs, inputs;
  std::optional<Slot> guard;
  bool guardNegated = false;

  Handler inner = nullptr; ///< What `run` goes on to, for a rounding mode or a collective.
  uint64_t immediate = 0;  ///< An offset, a mode or a number, as `run` defines it.
  Space space = Space::Generic;
  unsigned bytes = 0; ///< That each lane accesses in `space`.

  std::vector<size_t> targets; ///< Where it may jump to, as indices into the function's code.
  bool diverts = false;        ///< The lanes that execute it do not go on to the next one.

  const Statement *begins = nullptr; ///< Null unless it is the first step of its statement.
  unsigned line = 0;                 ///< In the PTX.
  SourceLine source;
};

struct Function {
  const Routine *routine = nullptr;
  /// The first instruction's outputs are the parameters, and a return's inputs are the results.
  std::vector<Instruction> code;
  std::vector<Row> constants;
  unsigned rows = 0;
  unsigned registers = 0; ///< An estimate of the 32-bit registers that it needs.
  uint64_t frameBytes = 0, frameAlignment = 8;

  std::set<size_t> callees, addressed; ///< The routines that it calls, and those it only names.
  bool callsIndirectly = false;
  std::set<size_t> sharedVariables; ///< Indices into the module's.
};

/// Orders the code so that the lanes with the lowest address are always the ones to run: then lanes
/// that part meet again as soon as they can. Each loop ends in one jump back, made with `again`.
void orderForConvergence(Function &function, Handler jump, Handler again);

struct VirtualRegister {
  unsigned bits;
  bool temporary; ///< It lives within one statement, and the hardware has no need of it.
};

/// Lets registers that are never live together share a row, and estimates the hardware's need.
void assignRows(Function &function, const std::vector<VirtualRegister> &registers);

} // namespace ompc::simulator
