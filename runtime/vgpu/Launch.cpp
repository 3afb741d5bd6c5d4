// Hands the teams of a launch to host threads.
#include "vgpu/Launch.h"

#include "vgpu/Crash.h"
#include "vgpu/Events.h"
#include "vgpu/Pool.h"
#include "vgpu/Settings.h"
#include "vgpu/Team.h"

#include <algorithm>
#include <sched.h>
#include <thread>

namespace ompc::vgpu {

uint32_t coreCount() {
  static const uint32_t count = [] {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    return std::max(1, CPU_COUNT(&allowed));
  }();
  return count;
}

Launch::Launch(const Kernel &kernel, const Grid &grid, uint32_t hosts)
    : kernel(kernel), grid(grid), queueCount(std::min(hosts, MaxQueues)) {
  const auto boundary = [&](uint64_t queue) { return uint32_t(queue * grid.teams / queueCount); };
  for (uint32_t i = 0; i < queueCount; ++i)
    queues[i] = {boundary(i), boundary(i + 1)};
}

std::optional<uint32_t> Launch::takeTeam(uint32_t host) {
  for (uint32_t i = 0; i < queueCount; ++i) {
    Queue &queue = queues[(host + i) % queueCount];
    const std::atomic_ref next(queue.next);
    if (next.load(std::memory_order_relaxed) >= queue.end)
      continue;
    if (const uint32_t taken = next++; taken < queue.end) {
      // A prime larger than any count of teams steps through all of them.
      constexpr uint64_t Prime = 4294967291;
      const std::optional<uint64_t> seed = settings().seed;
      return seed ? (taken * Prime + *seed % grid.teams) % grid.teams : taken;
    }
  }
  return std::nullopt;
}

void Launch::runTeams(uint32_t host) {
  watchForCrashes();
  const StallWatch::Running running;
  while (const std::optional<uint32_t> team = takeTeam(host))
    Team::ofThisHost().run(*this, *team);
}

bool Launch::startQueuedTeams() {
  constexpr uint32_t ResidentTeams = 256, AtOnce = 8;
  const bool anyQueued = std::any_of(queues, queues + queueCount, [](Queue &queue) {
    return std::atomic_ref(queue.next) < queue.end;
  });
  if (!anyQueued || extraHosts >= ResidentTeams)
    return false;
  for (uint32_t i = 0; i < AtOnce; ++i) {
    ++extraHosts;
    std::thread([this] {
      runTeams(0);
      --extraHosts;
    }).detach();
  }
  return true;
}

void Launch::awaitExtraHosts() const {
  while (extraHosts > 0)
    std::this_thread::yield();
}

static uint32_t hostsFor(const Grid &grid) {
  if (observer || settings().seed)
    return 1;
  return std::min({coreCount(), grid.teams, std::max(Stack::mostStacks() / grid.threads, 1U)});
}

void launch(const Kernel &kernel, const Grid &grid) {
  const uint32_t hosts = hostsFor(grid);
  Launch launch(kernel, grid, hosts);
  runOnPool([&](uint32_t host) { launch.runTeams(host); }, hosts);
  launch.awaitExtraHosts();
}

uint32_t Launch::mainThread() const {
  const bool isGeneric = kernel.environment->configuration.executionMode == abi::Generic;
  return isGeneric ? (grid.threads - 1) & -settings().warpSize : UINT32_MAX;
}

} // namespace ompc::vgpu
