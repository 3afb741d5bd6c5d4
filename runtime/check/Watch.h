// Tells the host's code, without a lock, that nearly all of its accesses are of no interest.
#pragma once

#include "check/RangeMap.h"

#include <atomic>

namespace ompc::check {

/// While it lives, `covers` is true of its range. It may be true of others too.
class Watch {
public:
  explicit Watch(Range range) : range(range) { add(1); }
  Watch(const Watch &) = delete;
  ~Watch() { add(-1); }

  static bool covers(Range range) {
    for (uintptr_t line = firstLine(range); line < endLine(range); ++line)
      if (std::atomic_ref(counts[line % Lines]).load(std::memory_order_relaxed))
        return true;
    return false;
  }

private:
  static constexpr uintptr_t LineSize = 1024, Lines = 1 << 20;

  static uintptr_t firstLine(Range range) { return uintptr_t(range.begin) / LineSize; }
  static uintptr_t endLine(Range range) {
    return std::min((uintptr_t(range.end()) + LineSize - 1) / LineSize, firstLine(range) + Lines);
  }

  void add(int change) const {
    for (uintptr_t line = firstLine(range); line < endLine(range); ++line)
      std::atomic_ref(counts[line % Lines]).fetch_add(change, std::memory_order_relaxed);
  }

  const Range range;
  /// An array of std::atomic would be cleared at the start of every program, checked or not.
  static inline int counts[Lines];
};

} // namespace ompc::check
