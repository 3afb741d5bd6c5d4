// A block of threads: its warps, its shared memory and its barriers.
#include "simulator/machine/Block.h"

#include <algorithm>
#include <utility>

namespace ompc::simulator {
namespace {

/// In instructions. They are long enough that changing over costs nothing.
constexpr unsigned warpTurn = 1 << 14, blockTurn = 1 << 18;

} // namespace

Core::Core(const Launch &launch)
    : launch(launch), observer(launch.observe ? launch.observe() : nullptr), chance(launch.seed) {}

Block::Block(Core &core) : core(core) {
  for (unsigned first = 0; first < core.launch.threads.volume(); first += warpSize)
    warps.push_back(std::make_unique<Warp>(*this, first));
}

void Block::start(uint64_t linear) {
  const Launch &launch = core.launch;
  number = linear;
  position = launch.blocks.point(linear);
  shared.assign(roundUp(launch.kernel.sharedBytes + launch.dynamicSharedBytes, widestAccess),
                std::byte(poison));
  barriers = {};
  heap = Heap::Unused;
  core.watch.noteProgress();
  liveWarps = warps.size();
  for (auto &warp : warps)
    warp->start();
}

Block::Outcome Block::run() {
  auto any = [&](Warp::State state) {
    return std::ranges::any_of(warps, [&](auto &warp) { return warp->has(state); });
  };
  unsigned executed = 0;
  do {
    if (core.chance)
      std::ranges::shuffle(warps, *core.chance);
    for (auto &warp : warps) {
      executed += warp->run(core.chance ? 1 + (*core.chance)() % (warpTurn >> (*core.chance)() % 14)
                                        : warpTurn);
      if (heap == Heap::Fresh) {
        heap = Heap::Used;
        return Outcome::HoldsHeap;
      }
    }
  } while (!core.chance && executed < blockTurn && any(Warp::State::Ready));
  if (liveWarps == 0)
    return Outcome::Ended;
  if (!any(Warp::State::Ready) && !any(Warp::State::Spinning))
    deadlock();
  return Outcome::Paused;
}

void Block::tookHeap(Warp &warp) {
  if (heap != Heap::Unused)
    return;
  heap = Heap::Fresh;
  warp.endTurn();
}

void Block::arrive(Warp &warp, unsigned number, unsigned threads, bool waits) {
  Barrier &barrier = barriers[number];
  barrier.threads = threads;
  barrier.warps++;
  barrier.voters += std::popcount(warp.alive);
  for (unsigned lane : Lanes(warp.alive))
    barrier.ayes += warp.offered[lane] & 1;
  if (waits)
    barrier.waiting.push_back(&warp);
  else
    warp.leaveBarrier();
  releaseIfComplete(barrier);
}

void Block::warpEnded() {
  liveWarps--;
  core.watch.noteProgress();
  for (Barrier &barrier : barriers)
    releaseIfComplete(barrier);
}

void Block::releaseIfComplete(Barrier &barrier) {
  if (barrier.warps == 0 ||
      barrier.warps < (barrier.threads ? barrier.threads / warpSize : liveWarps))
    return;
  released = std::exchange(barrier, {});
  for (Warp *warp : released.waiting)
    warp->leaveBarrier();
}

void Block::deadlock() {
  // A warp whose own lanes wait for each other is the cause, and the others only wait for it.
  using enum Warp::State;
  for (Warp::State state : {AtCollective, AtBarrier, Arrived})
    for (auto &warp : warps)
      warp->faultIfWaiting(state);
  std::abort();
}

} // namespace ompc::simulator
