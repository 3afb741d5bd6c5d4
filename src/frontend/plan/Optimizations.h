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
  Slabs,
  NoLoop,
  DistinctPointers,
  // Lowering.
  Reassociation,
  GroupedLoads,
  // Passes.
  LocalsToStack,
  StateMachines,
  Lean,
  Barriers,
  Lanes,
  Extrema,
  SteppedPointers,
};

constexpr llvm::StringRef OptimizationNames[] = {
    "flat",          "independence",      "spmdization",
    "by-value",      "host-bounds",       "slabs",
    "no-loop",       "distinct-pointers", "reassociation",
    "grouped-loads", "locals-to-stack",   "state-machines",
    "lean",          "barriers",          "lanes",
    "extrema",       "stepped-pointers"};

struct Optimizations {
  bool allow(Optimization which) const { return !disabled[size_t(which)]; }
  void disable(Optimization which) { disabled.set(size_t(which)); }

  std::bitset<std::size(OptimizationNames)> disabled;
};

} // namespace ompc
