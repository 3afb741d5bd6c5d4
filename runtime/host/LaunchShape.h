// Chooses how many teams and threads run a kernel.
#pragma once

#include "host/Events.h"

namespace ompc {

/// What the stub knows. A zero leaves the choice open.
struct LaunchRequest {
  uint32_t kernelTraits = 0;
  uint32_t teams = 0, threads = 0;
  uint64_t tripCount = 0;
  uint64_t reductionBytesPerTeam = 0;
  /// What the kernel's registers, and the heap that its teams share, leave room for.
  uint32_t mostThreads = abi::MaxTeamSize, mostTeams = INT32_MAX;
};

LaunchShape chooseShape(const LaunchRequest &request, const Capacity &capacity);

} // namespace ompc
