// Remembers the states of a core's threads, once they have changed no memory for a while.
#include "simulator/machine/StallWatch.h"

#include "simulator/machine/Block.h"

#include <utility>

namespace ompc::simulator {

using namespace std::chrono_literals;

static std::atomic<int> workingCores;

StallWatch::StallWatch() { ++workingCores; }
StallWatch::~StallWatch() { setStalled(true); }

void StallWatch::setStalled(bool stalled) {
  if (stalled != std::exchange(isStalled, stalled))
    workingCores += stalled ? -1 : 1;
}

void StallWatch::look(const std::vector<std::unique_ptr<Block>> &blocks) {
  constexpr size_t MostStates = 1 << 22;
  const Clock::time_point now = Clock::now();
  if (std::exchange(hasProgressed, false) || states.size() > MostStates) {
    lastProgress = lastWork = now;
    states = std::unordered_set<size_t>();
    return setStalled(false);
  }
  if (now - lastProgress < 1s)
    return;
  const size_t known = states.size();
  for (const std::unique_ptr<Block> &block : blocks)
    for (const std::unique_ptr<Warp> &warp : block->warps)
      warp->addStates(states);
  setStalled(states.size() == known);
  if (workingCores > 0)
    lastWork = now;
  // The host may yet change the memory with a copy, so it gets a little time.
  if (now - lastWork > 3s)
    for (const std::unique_ptr<Block> &block : blocks)
      for (const std::unique_ptr<Warp> &warp : block->warps)
        warp->faultIfSpinning();
}

void Warp::addStates(std::unordered_set<size_t> &states) {
  const auto mix = [](size_t hash, size_t word) {
    return (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
  };
  for (const Path &path : paths)
    for (unsigned lane : Lanes(path.lanes)) {
      size_t hash = mix(mix(uintptr_t(this), lane), uintptr_t(path.next));
      for (const Frame *each = path.frame; each; each = each->caller)
        for (size_t row = 0; row < each->function->rows; row++)
          hash = mix(hash, each->registers[row][lane]);
      if (stacks.top[lane] > Stacks::bottom)
        hash = mix(hash, std::hash<std::string_view>()(
                             {reinterpret_cast<char *>(stacks.at(lane, 0)), stacks.top[lane]}));
      states.insert(hash);
    }
}

void Warp::faultIfSpinning() {
  for (const Path &path : paths)
    if (path.state == State::Ready || path.state == State::Spinning) {
      select(path);
      next++; // A fault names the instruction before.
      fault(cuda::Result::LaunchFailed, *Lanes(path.lanes),
            "deadlock: a thread waits for a lock or a value that no thread is left to give it");
    }
}

} // namespace ompc::simulator
