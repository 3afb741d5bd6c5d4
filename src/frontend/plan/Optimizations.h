// ompc's own optimisations. -fompc-disable=NAME switches each off alone.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <bitset>

namespace ompc {

enum class Optimization {
  // The plan grants these.
  Flat,
  Independence,
  Spmdization,
  ByValue,
  HostBounds,
  // Lowering.
  Reassociation,
  GroupedLoads,
  // Passes.
  LocalsToStack,
  StateMachines,
  Lean,
  Barriers,
  Jam,
  Extrema,
};

constexpr llvm::StringRef OptimizationNames[] = {
    "flat",          "independence",  "spmdization",     "by-value",       "host-bounds",
    "reassociation", "grouped-loads", "locals-to-stack", "state-machines", "lean",
    "barriers",      "jam",           "extrema"};

struct Optimizations {
  bool allow(Optimization which) const { return !disabled[size_t(which)]; }
  void disable(Optimization which) { disabled.set(size_t(which)); }

  std::bitset<std::size(OptimizationNames)> disabled;
};

} // namespace ompc
