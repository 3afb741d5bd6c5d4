// Samples the threads of a team in short rounds, once it has polled for a while without progress.
#include "vgpu/StallWatch.h"

#include "abi/VirtualGpu.h"
#include "support/Report.h"
#include "vgpu/Events.h"
#include "vgpu/Team.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace ompc::vgpu {

using namespace std::chrono_literals;

static std::atomic<uint32_t> runningHosts, stalledHosts;

StallWatch::Running::Running() { ++runningHosts; }
StallWatch::Running::~Running() { --runningHosts; }

void StallWatch::reset() {
  isWatching = false;
  polls = 0;
  samples.clear();
  allStalledSince.reset();
  setStalled(false);
}

void StallWatch::setStalled(bool stalled) {
  if (stalled == std::exchange(isStalled, stalled))
    return;
  stalledHosts += stalled ? 1 : -1;
  stalledSince = Clock::now();
}

void StallWatch::notePoll(Team &team, uint32_t runnable, uint64_t seen, std::string_view stack) {
  constexpr uint32_t PollsPerLook = 1 << 16;
  if (seen == abi::WroteMemory)
    return noteProgress();
  if (isWatching)
    sample(team.thread, seen, stack);
  if (++polls % PollsPerLook != 0)
    return;

  // What this team waits for may be up to a host thread that has no core at the moment.
  std::this_thread::yield();
  const Clock::time_point now = Clock::now();
  if (isWatching && now - roundStart < 10ms)
    return;
  if (isWatching)
    judge(team, runnable);
  isWatching = true;
  roundStart = now;
  samples.clear();
}

void StallWatch::sample(uint32_t thread, uint64_t seen, std::string_view stack) {
  // A loop may poll in several places, so the same state can take a few polls to come round.
  constexpr unsigned MaxComparisons = 8;
  constexpr size_t NearestBytes = 16 << 10;
  const auto state = [&] {
    return std::hash<std::string_view>()(stack.substr(0, NearestBytes)) ^ seen;
  };
  const auto known = samples.find(thread);
  if (known == samples.end())
    samples[thread] = {state()};
  else if (Sample &first = known->second; !first.isStuck && first.comparisons++ < MaxComparisons)
    first.isStuck = first.state == state();
}

void StallWatch::judge(Team &team, uint32_t runnable) {
  const auto isStuck = [](const auto &entry) { return entry.second.isStuck; };
  setStalled(samples.size() == runnable && std::ranges::all_of(samples, isStuck));
  // A team that is running may be about to release what this one waits for, so it gets some time.
  const bool allAreStalled = stalledHosts >= runningHosts;
  if (!isStalled ||
      ((allAreStalled || Clock::now() - stalledSince > 1s) && team.launch->startQueuedTeams()) ||
      !allAreStalled)
    return allStalledSince.reset();

  if (observer)
    observer->stalls(team);
  // The host may yet change the memory with `target update`, so it gets a little time.
  constexpr auto Patience = 3s;
  if (!allStalledSince)
    allStalledSince = Clock::now();
  if (Clock::now() - *allStalledSince > Patience)
    stop(Place(team.launch->kernel.environment->ident).text() + ": error: deadlock: team " +
         std::to_string(team.number) +
         " of this kernel waits for a lock or a value that no thread is left to give it");
}

} // namespace ompc::vgpu
