// A launch on the virtual GPU: its teams, spread over the host's cores.
#pragma once

#include "abi/Kernel.h"
#include "support/Traps.h"

#include <atomic>
#include <optional>

namespace ompc::vgpu {

uint32_t coreCount();

struct Grid {
  uint32_t teams, threads;
  /// The `cpu` device: a team is one thread, whatever the kernel's mode.
  bool isSolo;
  const Traps *traps;
};

struct Kernel {
  void (*thread)(void **arguments);
  void **arguments;
  const abi::KernelEnvironment *environment;
};

/// Runs `kernel.thread` once for every thread of the grid.
void launch(const Kernel &kernel, const Grid &grid);

class Launch {
public:
  Launch(const Kernel &kernel, const Grid &grid, uint32_t hosts);

  /// Runs teams on the calling host thread, the `host`th, until none is left to start.
  void runTeams(uint32_t host);
  /// A GPU has many teams resident at once, and one may wait for another. Starts the teams that
  /// are still queued on threads of their own, and says whether there were any.
  bool startQueuedTeams();
  void awaitExtraHosts() const;
  /// The thread that runs a generic kernel's serial code. Other kernels have none.
  uint32_t mainThread() const;

  const Kernel kernel;
  const Grid grid;

private:
  std::optional<uint32_t> takeTeam(uint32_t host);

  /// A host thread starts with its own range of teams, whose data its cache may still hold.
  struct alignas(64) Queue {
    uint32_t next, end;
  };
  static constexpr uint32_t MaxQueues = 64;
  Queue queues[MaxQueues];
  const uint32_t queueCount;
  std::atomic<uint32_t> extraHosts = 0;
};

} // namespace ompc::vgpu
