// What NVIDIA's and AMD's GPUs have in common.
#pragma once

#include "device/Machine.h"

namespace ompc::machine {

bool isSolo() { return false; }
bool dealsCyclically() { return true; }
void report(const char *format, const void *arguments) { print(format, arguments); }

static uint64_t firstLanes(uint32_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

/// Counts the warps that have arrived in its low half, and the barriers passed in its high half.
static TEAM_SHARED uint32_t arrivals;

void resetBarriers() { shared(arrivals) = 0; }

// Hardware barriers count whole warps, but a parallel region may end in the middle of one. Then
// each warp's first lane reports for it, and waits for the last.
void syncThreads(uint32_t count, const abi::Ident *) {
  if (count == threads())
    return syncTeam();

  constexpr uint32_t Passed = 1 << 16;
  const uint32_t warps = (count + warpSize() - 1) / warpSize();
  const uint64_t lanes = firstLanes(min(count - (thread() - lane()), warpSize()));
  syncLanes(lanes);
  if (lane() == 0) {
    const uint32_t before = atomicAdd(shared(arrivals), 1U, __ATOMIC_ACQ_REL);
    if (before % Passed == warps - 1)
      atomicAdd(shared(arrivals), Passed - warps, __ATOMIC_RELEASE);
    while (atomicLoad(shared(arrivals), __ATOMIC_ACQUIRE) / Passed == before / Passed)
      pause();
  }
  syncLanes(lanes);
}

} // namespace ompc::machine
