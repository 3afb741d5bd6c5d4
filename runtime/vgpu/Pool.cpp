// Helpers spin for a moment after each launch, since another usually follows, and then sleep.
#include "vgpu/Pool.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <pthread.h>
#include <thread>

namespace ompc::vgpu {
namespace {

using namespace std::chrono_literals;

/// Spins until the condition holds, for as long as that is cheaper than going to sleep.
bool spinUntil(auto condition, std::chrono::microseconds patience = 200us) {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + patience;
  for (unsigned round = 1; !condition(); ++round) {
    __builtin_ia32_pause();
    if (round % 16 == 0 && steady_clock::now() > deadline)
      return false;
  }
  return true;
}

class Pool {
public:
  bool tryRun(const Work &work, uint32_t hosts) {
    const std::unique_lock lock(inUse, std::try_to_lock);
    if (!lock)
      return false;
    for (; helpers + 1 < hosts; ++helpers)
      std::thread(&Pool::serve, this, helpers + 1, generation.load()).detach();

    hostsWanted = hosts;
    posted = &work;
    ++generation;
    generation.notify_all();
    work(0);

    // A helper counts itself in before it looks for the work, so none can slip past this.
    posted = nullptr;
    if (busy > 0 && !spinUntil([&] { return busy == 0; }))
      for (uint32_t count; (count = busy) > 0;)
        busy.wait(count);
    return true;
  }

private:
  [[noreturn]] void serve(uint32_t host, uint32_t seen) {
    for (;;) {
      if (!spinUntil([&] { return generation != seen; }))
        generation.wait(seen);
      seen = generation;
      // A very short kernel is over sooner than two cores can agree on who runs what.
      spinUntil([] { return false; }, 2us);
      if (!posted || generation != seen)
        continue;
      ++busy;
      if (const Work *work = posted; work && host < hostsWanted)
        (*work)(host);
      if (--busy == 0)
        busy.notify_one();
    }
  }

  std::mutex inUse;
  uint32_t helpers = 0;
  alignas(64) std::atomic<uint32_t> generation = 0;
  std::atomic<uint32_t> hostsWanted = 0, busy = 0;
  std::atomic<const Work *> posted = nullptr;
};

} // namespace

void runOnPool(const Work &work, uint32_t hosts) {
  // Its helpers outlive main, but a forked child has none of them.
  static Pool *pool = (pthread_atfork(nullptr, nullptr, [] { pool = new Pool; }), new Pool);
  if (hosts == 1 || !pool->tryRun(work, hosts))
    work(0);
}

} // namespace ompc::vgpu
