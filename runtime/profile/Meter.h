// Watches one launch on the simulator, and counts.
#pragma once

#include "profile/Counts.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <unordered_map>

namespace ompc::profile {

class Meter {
public:
  /// What has no line of its own is charged to `directive`.
  Meter(const simulator::Launch &launch, Where directive);

  /// One for each of the host's threads. Each adds its counts to the meter's when it ends.
  std::unique_ptr<simulator::Observer> observer();
  /// Once the launch is over.
  Counts finish();

private:
  friend class Counter;

  /// For each line of 32 KiB of memory, a bit for each sector that was read, and one for each that
  /// was written.
  using Page = std::array<uint8_t, 256>;
  /// The atomics on the addresses that share a remainder, and the place of the last.
  struct Target {
    uint64_t atomics = 0;
    const Where *place = nullptr;
  };
  static constexpr size_t Targets = 16381;

  void showProgress();

  const uint64_t blocks;
  const Where directive;
  std::mutex mutex;
  Counts counts;
  std::unordered_map<uint64_t, Page> pages;
  std::vector<Target> targets;
  std::atomic<uint64_t> blocksStarted = 0;
};

/// Wipes the line that showed the progress, if there is one.
void endProgress();

} // namespace ompc::profile
