// What is counted while a kernel runs, for each place in its source.
#pragma once

#include "simulator/machine/Warp.h"

#include <map>

namespace ompc::profile {

using simulator::Mask, simulator::Model, simulator::warpSize;

constexpr unsigned SectorBytes = 32, LineBytes = 128, Banks = 32, BankBytes = 4;

// clang-format off
enum Route { GlobalLoad, GlobalStore, Atomic, LocalLoad, LocalStore, SharedLoad, SharedStore, SharedAtomic, RouteCount };
// clang-format on

constexpr bool isShared(unsigned route) { return route >= SharedLoad; }

/// One request, to show and to describe.
struct Sample {
  Mask lanes = 0;
  unsigned bytes = 0, passes = 0, ideal = 0;
  uint64_t block = 0;
  /// In its memory's own terms. A stack's words are interleaved.
  simulator::Row addresses;
};

/// A pass is a sector, or in shared memory a wavefront.
struct Traffic {
  void add(const Traffic &other) {
    requests += other.requests;
    passes += other.passes;
    ideal += other.ideal;
    cycles += other.cycles;
    idealCycles += other.idealCycles;
    l2Lines += other.l2Lines;
    if (other.worst.lanes && isBeatenBy(other.worst.passes, other.worst.block))
      worst = other.worst;
  }
  /// Ties go to the first block, so that the order of the blocks does not matter.
  bool isBeatenBy(unsigned morePasses, uint64_t block) const {
    return morePasses > worst.passes || (morePasses == worst.passes && block < worst.block);
  }

  uint64_t requests = 0, passes = 0, ideal = 0;
  /// Of L1, which serves a line or a wavefront in each.
  uint64_t cycles = 0, idealCycles = 0;
  uint64_t l2Lines = 0;
  Sample worst;
};

struct Tally {
  void add(const Tally &other) {
    warpInstructions += other.warpInstructions;
    threadInstructions += other.threadInstructions;
    barriers += other.barriers;
    slots += other.slots;
    idleLanes += other.idleLanes;
    hottest += other.hottest;
    for (unsigned route = 0; route < RouteCount; ++route)
      traffic[route].add(other.traffic[route]);
  }

  uint64_t warpInstructions = 0, threadInstructions = 0, barriers = 0;
  /// The machine's instructions, of which one of PTX may take none or many.
  uint64_t slots = 0;
  /// Summed over the slots, anywhere in the kernel, for which this place has switched lanes off.
  uint64_t idleLanes = 0;
  /// The most atomics that went to one address from here.
  uint64_t hottest = 0;
  std::array<Traffic, RouteCount> traffic;
};

struct Where {
  auto operator<=>(const Where &) const = default;

  std::string_view file;
  unsigned line = 0, column = 0;
};

struct Counts {
  void add(const Counts &other) {
    for (const auto &[where, tally] : other.places)
      places[where].add(tally);
    doubleSlots += other.doubleSlots;
    floatOperations += other.floatOperations;
    doubleOperations += other.doubleOperations;
    dramBytes += other.dramBytes;
    blockCycles += other.blockCycles;
    longestBlock = std::max(longestBlock, other.longestBlock);
  }

  std::map<Where, Tally> places;
  uint64_t doubleSlots = 0, floatOperations = 0, doubleOperations = 0, dramBytes = 0;
  /// The cycles that the blocks would take with the machine to themselves: all, and the slowest.
  uint64_t blockCycles = 0, longestBlock = 0;
};

} // namespace ompc::profile
