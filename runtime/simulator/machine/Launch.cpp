// Spreads a grid's blocks over the host's cores. A core takes another block only while those that
// it has do not end: that is fast, and any block that the hardware would hold still gets its turn.
#include "simulator/machine/Launch.h"

#include "simulator/machine/Block.h"
#include "support/Format.h"

#include <atomic>
#include <cfenv>
#include <numeric>
#include <thread>

namespace ompc::simulator {

Dimensions Dimensions::point(uint64_t linear) const {
  auto [x, y, z] = static_cast<const std::array<unsigned, 3> &>(*this);
  return {{unsigned(linear % x), unsigned(linear / x % y), unsigned(linear / x / y)}};
}

std::string Dimensions::spell(uint64_t linear) const {
  if (volume() == front())
    return std::to_string(linear);
  Dimensions at = point(linear);
  return format("({}, {}, {})", at[0], at[1], at[2]);
}

uint64_t Launch::capacity() const {
  return model.multiprocessors * model.residentBlocks(threads.volume(), kernel.registers,
                                                      kernel.sharedBytes + dynamicSharedBytes);
}

namespace {

class Scheduler {
public:
  explicit Scheduler(const Launch &launch) : launch(launch), vacancies(launch.capacity()) {
    if (!launch.seed)
      return;
    // Stepping by a number that shares no factor with the count visits each block once.
    Chance chance(*launch.seed);
    first = chance() % count;
    do
      step = 1 + chance() % count;
    while (std::gcd(step, count) != 1);
  }

  void work() {
    std::fenv_t callers;
    std::fegetenv(&callers);
    std::fesetenv(FE_DFL_ENV);
    Core core(launch);
    try {
      runBlocks(core);
    } catch (Fault &thrown) {
      stop(std::move(thrown));
    } catch (std::bad_alloc &) {
      stop({cuda::Result::OutOfMemory, "error: the simulator has run out of memory\n"});
    }
    std::fesetenv(&callers);
  }

  std::optional<Fault> fault;

private:
  using Blocks = std::vector<std::unique_ptr<Block>>;

  void stop(Fault cause) {
    if (!stopped.exchange(true))
      fault = std::move(cause);
  }

  bool admit(Core &core, Blocks &resident, Blocks &spare) {
    if (vacancies-- <= 0) {
      vacancies++;
      return false;
    }
    uint64_t taken = started++;
    if (taken >= count)
      return false;
    if (spare.empty())
      spare.push_back(std::make_unique<Block>(core));
    resident.push_back(std::move(spare.back()));
    spare.pop_back();
    resident.back()->start((first + __uint128_t(taken) * step) % count);
    return true;
  }

  void runBlocks(Core &core) {
    // With a seed, turns are short and several blocks always take them in a changing order.
    const size_t fewest = core.chance ? 4 : 1, patience = core.chance ? 64 : 1;
    Blocks resident, spare;
    for (size_t waited = 0; !stopped;) {
      while (resident.size() < fewest && admit(core, resident, spare)) {
      }
      if (resident.empty())
        return;
      if (core.chance)
        std::shuffle(resident.begin(), resident.end(), *core.chance);
      for (size_t i = 0; i < resident.size() && !stopped; i++) {
        Block::Outcome outcome = resident[i]->run();
        if (outcome == Block::Outcome::HoldsHeap)
          admit(core, resident, spare);
        if (outcome == Block::Outcome::Ended) {
          spare.push_back(std::move(resident[i]));
          vacancies++;
          waited = 0;
        }
      }
      std::erase(resident, nullptr);
      core.watch.look(resident);
      if (waited++ >= patience) {
        admit(core, resident, spare);
        waited = 1;
      }
    }
  }

  const Launch &launch;
  const uint64_t count = launch.blocks.volume();
  uint64_t first = 0, step = 1;
  std::atomic<uint64_t> started = 0;
  std::atomic<int64_t> vacancies;
  std::atomic<bool> stopped = false;
};

} // namespace

std::optional<Fault> Launch::run() const {
  Scheduler scheduler(*this);
  // One thread alone makes a seeded run repeatable.
  uint64_t cores = seed ? 1 : std::thread::hardware_concurrency();
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(cores, blocks.volume()))
    helpers.emplace_back([&] { scheduler.work(); });
  scheduler.work();
  helpers.clear();
  return scheduler.fault;
}

} // namespace ompc::simulator
