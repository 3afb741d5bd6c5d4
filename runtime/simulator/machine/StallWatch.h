// Tells a kernel that spins for ever from one that works for long.
//
// While no memory changes, a thread that comes back to a state that it has had before can only go
// round again. A core is stalled while that holds of all its threads, and if all cores of all
// kernels stay so, that is a deadlock.
#pragma once

#include <chrono>
#include <memory>
#include <unordered_set>
#include <vector>

namespace ompc::simulator {

class Block;

class StallWatch {
public:
  StallWatch();
  StallWatch(const StallWatch &) = delete;
  ~StallWatch();

  /// A block has started or ended, or a thread has written, or asked the host or a clock.
  void noteProgress() { hasProgressed = true; }
  /// Called each time that the core's blocks have all had a turn. Throws a Fault at a deadlock.
  void look(const std::vector<std::unique_ptr<Block>> &blocks);

private:
  using Clock = std::chrono::steady_clock;

  void setStalled(bool stalled);

  bool hasProgressed = true, isStalled = false;
  Clock::time_point lastProgress, lastWork;
  std::unordered_set<size_t> states;
};

} // namespace ompc::simulator
