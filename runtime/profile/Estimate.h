// Turns the counts of a launch into a time, and asks what mending each cause would save.
#pragma once

#include "profile/Counts.h"

namespace ompc::profile {

// clang-format off
enum Cause { Uncoalesced, BankConflict, AtomicContention, LocalMemory, IdleLanes, FewTeams, LowOccupancy, CauseCount };
// clang-format on

struct Shape {
  uint64_t teams = 0, threads = 0, sharedBytes = 0;
  unsigned registers = 0;
  bool registersAreEstimated = false;
  /// On one multiprocessor at a time.
  unsigned residentTeams = 0;

  /// The share of a multiprocessor's warps that the kernel can keep resident.
  double occupancy(const Model &model) const {
    return double(residentTeams * simulator::roundUp(threads, warpSize)) / model.threads;
  }
};

struct Estimate {
  double seconds = 0;
  const char *limit = "";
  std::array<double, CauseCount> savings{};
};

Estimate estimate(const Counts &counts, const Shape &shape, const Model &model);

/// How much a place's accesses or branches add to a cause, in the cause's own unit.
uint64_t blame(const Tally &tally, Cause cause);
/// A measure of the place's part in its kernel's time.
double weightOf(const Tally &tally, const Model &model);

} // namespace ompc::profile
