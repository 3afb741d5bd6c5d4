// A launch takes as long as the busiest part of the machine needs: DRAM, L2, the one address that
// atomics queue for, or a multiprocessor. A multiprocessor both waits and works. Its resident
// teams wait at the same time, but take turns at its busiest pipeline.
#include "profile/Estimate.h"

#include <cmath>

namespace ompc::profile {
namespace {

constexpr double SlotsPerCycle = 4;
/// For each multiprocessor. L2 takes as long for one sector of a line as for all four.
constexpr double L2CyclesPerLine = 5.4;

/// Totals over the launch.
struct Work {
  double slots = 0, doubleSlots = 0, l1Cycles = 0, sharedCycles = 0, l2Lines = 0, dramBytes = 0,
         hottest = 0;
  double blockCycles = 0, longestBlock = 0;
  double teams = 0, residentTeams = 0;
};

Estimate timeOf(const Work &work, const Model &model) {
  using Bound = std::pair<double, const char *>;
  const double hertz = model.megahertz * 1e6, processors = model.multiprocessors;
  const double busiestShare = std::ceil(work.teams / processors) / work.teams;
  const Bound working =
      std::max<Bound>({{work.slots / SlotsPerCycle, "instruction issue"},
                       {work.doubleSlots * warpSize / model.doubleLanes, "arithmetic on doubles"},
                       {work.l1Cycles + work.sharedCycles,
                        work.sharedCycles > work.l1Cycles ? "shared memory" : "the L1 cache"}});
  const double worked = working.first * busiestShare;
  const double waited =
      std::max(work.longestBlock, work.blockCycles / (processors * work.residentTeams));
  const auto [cycles, limit] =
      std::max<Bound>({{waited + worked, waited > worked ? "latency" : working.second},
                       {work.l2Lines * L2CyclesPerLine / processors, "the L2 cache"},
                       {work.dramBytes / model.memoryBandwidth * hertz, "memory bandwidth"},
                       {work.hottest, "atomics"}});
  return {cycles / hertz, limit};
}

bool isScattered(const Traffic &traffic) { return traffic.passes >= 2 * traffic.ideal; }

/// The same work without the cause. It is unchanged if the launch does not have it.
Work mended(Work work, Cause cause, const Counts &counts, const Shape &shape, const Model &model) {
  double blamed = 0, neededBytes = 0;
  for (const auto &[where, tally] : counts.places) {
    blamed += blame(tally, cause);
    for (const Route route : {GlobalLoad, GlobalStore, Atomic}) {
      const Traffic &traffic = tally.traffic[route];
      const bool isMended = cause == Uncoalesced && route != Atomic && isScattered(traffic);
      neededBytes +=
          (isMended ? traffic.ideal : traffic.passes) * SectorBytes * (1 + (route == Atomic));
      if (isMended || (cause == AtomicContention && route == Atomic && tally.hottest > 1)) {
        work.l1Cycles -= traffic.cycles - traffic.idealCycles;
        work.l2Lines -= traffic.l2Lines - std::min(traffic.l2Lines, traffic.idealCycles);
      }
    }
    if (cause == AtomicContention)
      work.sharedCycles -=
          tally.traffic[SharedAtomic].cycles - tally.traffic[SharedAtomic].idealCycles;
  }
  const double room = model.multiprocessors * work.residentTeams;
  switch (cause) {
  case Uncoalesced:
    work.dramBytes = std::min(work.dramBytes, neededBytes);
    break;
  case BankConflict:
    work.sharedCycles -= blamed;
    break;
  case AtomicContention:
    work.hottest = 0;
    break;
  case LocalMemory:
    work.l1Cycles -= blamed;
    break;
  case IdleLanes:
    // Nsight Compute draws its line at 24 active lanes.
    if (const double busy = 1 - blamed / (work.slots * warpSize); busy < 0.75)
      for (double *part : {&work.slots, &work.doubleSlots, &work.blockCycles, &work.longestBlock})
        *part *= busy;
    break;
  case FewTeams:
    if (work.teams < room / 2) {
      work.longestBlock *= work.teams / room;
      work.teams = room;
    }
    break;
  default:
    if (shape.occupancy(model) <= 0.5 && work.teams >= room / 2 && shape.threads >= warpSize) {
      work.longestBlock *= shape.occupancy(model);
      work.residentTeams /= shape.occupancy(model);
    }
  }
  return work;
}

} // namespace

uint64_t blame(const Tally &tally, Cause cause) {
  const auto excess = [&](Route route) {
    return tally.traffic[route].passes - tally.traffic[route].ideal;
  };
  const auto scattered = [&](Route route) {
    return isScattered(tally.traffic[route]) ? excess(route) : 0;
  };
  switch (cause) {
  case Uncoalesced:
    return scattered(GlobalLoad) + scattered(GlobalStore);
  case BankConflict:
    return excess(SharedLoad) + excess(SharedStore);
  case AtomicContention:
    return tally.hottest + excess(SharedAtomic);
  case LocalMemory:
    return tally.traffic[LocalLoad].cycles + tally.traffic[LocalStore].cycles;
  case IdleLanes:
    return tally.idleLanes;
  default:
    return 0;
  }
}

double weightOf(const Tally &tally, const Model &model) {
  double cycles = tally.slots / SlotsPerCycle + double(tally.hottest) * model.multiprocessors;
  for (const Traffic &traffic : tally.traffic)
    cycles += traffic.cycles + traffic.l2Lines * L2CyclesPerLine;
  return cycles;
}

Estimate estimate(const Counts &counts, const Shape &shape, const Model &model) {
  Work work{.doubleSlots = double(counts.doubleSlots),
            .dramBytes = double(counts.dramBytes),
            .blockCycles = double(counts.blockCycles),
            .longestBlock = double(counts.longestBlock),
            .teams = double(shape.teams),
            .residentTeams = double(shape.residentTeams)};
  for (const auto &[where, tally] : counts.places) {
    work.slots += tally.slots;
    work.hottest = std::max<double>(work.hottest, tally.hottest);
    for (unsigned route = 0; route < RouteCount; ++route) {
      (isShared(route) ? work.sharedCycles : work.l1Cycles) += tally.traffic[route].cycles;
      work.l2Lines += tally.traffic[route].l2Lines;
    }
  }
  Estimate result = timeOf(work, model);
  for (unsigned cause = 0; cause < CauseCount; ++cause)
    result.savings[cause] =
        result.seconds - timeOf(mended(work, Cause(cause), counts, shape, model), model).seconds;
  return result;
}

} // namespace ompc::profile
