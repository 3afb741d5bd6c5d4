// An access as it is remembered, in one word: when, by which thread, and where in the source.
#pragma once

#include "abi/Check.h"

#include <compare>

namespace ompc::check {

/// Ticks whenever a team starts, a barrier opens or a thread releases. Time 0 is before all that.
using Time = uint64_t;

/// Stamps compare by their times first. The default one stands for no access.
class Stamp {
public:
  Stamp() = default;
  Stamp(Time time, uint32_t thread = 0, uint64_t signature = 0)
      : bits(time << TimeShift | uint64_t(thread) << ThreadShift | signature) {}

  /// The part of a stamp that a site gives.
  static uint64_t signatureOf(abi::Site &site);

  /// For a stamp that has only a time.
  Stamp by(uint32_t thread, uint64_t signature) const {
    Stamp full = {0, thread, signature};
    full.bits |= bits;
    return full;
  }
  Stamp timeless() const { return {0, 0, bits % (1 << ThreadShift)}; }

  Time time() const { return bits >> TimeShift; }
  uint32_t thread() const { return bits % (1 << TimeShift) >> ThreadShift; }
  /// Null if it is not known.
  const abi::Site *site() const;
  bool writes() const { return bits & WritesBit; }
  bool isAtomic() const { return bits & AtomicBit; }

  auto operator<=>(const Stamp &) const = default;

private:
  static constexpr unsigned WritesBit = 1, AtomicBit = 2;
  static constexpr unsigned SiteShift = 2, ThreadShift = 19, TimeShift = 30;

  uint64_t bits = 0;
};

/// What is remembered of one granule of memory.
struct History {
  Stamp lastWrite() const { return shared.writes() && shared > write ? shared : write; }

  /// The last plain write.
  Stamp write;
  /// A read or an atomic. Of those that nothing orders the first is kept, since teams and threads
  /// run one after another: whatever conflicts with a later one conflicts with it too.
  Stamp shared;
};

} // namespace ompc::check
