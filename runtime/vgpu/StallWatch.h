// Tells a team that waits for ever from one that works for long.
//
// A thread is stuck if it comes back to a poll with the same registers, the same stack and the same
// value read: nothing it does can get it out. A team is stalled while all its runnable threads are
// stuck, and if all teams stay so, that is a deadlock.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>

namespace ompc::vgpu {

class Team;

class StallWatch {
public:
  /// Marks a host thread that is running teams.
  struct Running {
    Running();
    ~Running();
  };

  void noteProgress() {
    if (isWatching)
      reset();
  }
  void notePoll(Team &team, uint32_t runnable, uint64_t seen, std::string_view stack);

private:
  using Clock = std::chrono::steady_clock;

  void reset();
  void sample(uint32_t thread, uint64_t seen, std::string_view stack);
  void judge(Team &team, uint32_t runnable);
  void setStalled(bool stalled);

  struct Sample {
    size_t state;
    unsigned comparisons = 0;
    bool isStuck = false;
  };

  bool isWatching = false, isStalled = false;
  uint32_t polls = 0;
  Clock::time_point roundStart, stalledSince;
  std::optional<Clock::time_point> allStalledSince;
  std::unordered_map<uint32_t, Sample> samples;
};

} // namespace ompc::vgpu
