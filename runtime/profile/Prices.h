// What a statement of PTX costs once it is machine code. docs/profiler.md gives the sources.
#pragma once

#include "simulator/ptx/Function.h"

namespace ompc::profile {

/// In cycles, until the result can be used.
constexpr unsigned ArithmeticLatency = 4, SharedLatency = 23, L1Latency = 32, MissLatency = 472;

struct Price {
  /// The machine's instructions, and those of them that need a unit for doubles.
  uint8_t slots = 0, doubleSlots = 0;
  /// For the roofline, in each lane.
  uint8_t floatOperations = 0, doubleOperations = 0;
  uint8_t latency = 0;
  bool isBarrier = false;
};

Price priceOf(const simulator::Statement &statement);

} // namespace ompc::profile
