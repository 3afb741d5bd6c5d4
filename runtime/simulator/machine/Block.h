// A block of threads: its warps, its shared memory and its barriers.
#pragma once

#include "simulator/machine/StallWatch.h"
#include "simulator/machine/Warp.h"

#include <random>

namespace ompc::simulator {

using Chance = std::mt19937_64;

/// What the blocks on one of the host's threads have in common.
struct Core {
  explicit Core(const Launch &launch);

  const Launch &launch;
  std::unique_ptr<Observer> observer;
  std::optional<Chance> chance;
  StallWatch watch;
  /// The host's memory that was last read, and last written: looking it up takes a lock.
  std::array<std::vector<std::span<std::byte>>, 2> hostMemory;
};

class Block {
public:
  explicit Block(Core &core);

  /// Becomes block number `linear` of the grid, at the start of the kernel.
  void start(uint64_t linear);

  enum class Outcome { Paused, HoldsHeap, Ended };
  /// Runs the warps for a while.
  Outcome run();

  /// All of a warp's lanes are at barrier `number`, which waits for `threads`, or for all if 0.
  void arrive(Warp &warp, unsigned number, unsigned threads, bool waits);
  void warpEnded();
  /// Ends the turn at the first malloc, so that resident blocks hold their heap at the same time.
  void tookHeap(Warp &warp);

  Core &core;
  uint64_t number = 0;
  Dimensions position;
  std::vector<std::byte> shared;
  std::vector<std::unique_ptr<Warp>> warps;

  struct Barrier {
    unsigned threads = 0, warps = 0;
    unsigned voters = 0, ayes = 0;
    std::vector<Warp *> waiting;
  };
  static constexpr unsigned barrierCount = 16;
  Barrier released; ///< The one that is letting its warps go.

private:
  void releaseIfComplete(Barrier &barrier);
  [[noreturn]] void deadlock();

  unsigned liveWarps = 0;
  std::array<Barrier, barrierCount> barriers;
  enum class Heap { Unused, Fresh, Used } heap = Heap::Unused;
};

} // namespace ompc::simulator
