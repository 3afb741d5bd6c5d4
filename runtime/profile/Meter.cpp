// Each block is timed as if it had a multiprocessor to itself. Its warps issue a basic block in the
// order in which the operands arrive, as ptxas arranges, and meet at barriers. Its L1 starts empty.
#include "profile/Meter.h"

#include "profile/Prices.h"
#include "profile/Requests.h"
#include "profile/Sources.h"
#include "simulator/machine/Block.h"
#include "support/Report.h"

#include <unistd.h>
#include <utility>

namespace ompc::profile {

using simulator::Instruction, simulator::Warp;
using Place = std::pair<const Where, Tally>;

class Counter final : public simulator::Observer {
public:
  explicit Counter(Meter &meter)
      : meter(meter), directive(*counts.places.try_emplace(meter.directive).first) {}
  ~Counter() override;

  void executing(const Warp &warp, const Instruction &instruction, Mask active,
                 Mask enabled) override;
  void accessing(const Warp &warp, const Instruction &instruction, Mask lanes,
                 const simulator::Row &addresses, simulator::Use use) override;

private:
  struct Step {
    Price price;
    /// Null in a function that has no lines, which is charged to its caller.
    Place *place = nullptr;
  };
  struct WarpClock {
    /// When its basic block began, and when all so far has been issued.
    uint64_t floor = 0, issued = 0;
    std::vector<uint64_t> ready;
    unsigned barriers = 0;
    bool isAtBarrier = false;
    /// The branches that have parted its lanes, each with the lanes that came to it.
    std::vector<std::pair<Place *, Mask>> forks;
  };
  struct BlockClock {
    uint64_t number = UINT64_MAX;
    std::vector<WarpClock> warps;
    /// A warp may reach the next barrier before another has left the last.
    std::array<uint64_t, 2> opensAt;
    struct Line {
      uint64_t block = UINT64_MAX, number;
      uint8_t sectors;
    };
    std::array<Line, 1021> l1;
  };

  void turnTo(const Warp &warp);
  void endBlock(BlockClock &ended);
  const std::vector<Step> &stepsOf(const simulator::Function &function,
                                   const simulator::Syntax &syntax);
  void chargeIdleLanes(Mask active, unsigned slots);
  unsigned passThroughCaches(const Lines &lines, Route route);
  void countAtomics(Mask lanes, const simulator::Row &addresses, const Instruction &instruction);

  Meter &meter;
  Counts counts;
  Place &directive;
  std::unordered_map<const simulator::Function *, std::vector<Step>> steps;
  std::unordered_map<const simulator::Block *, BlockClock> blocks;
  std::unordered_map<uint64_t, Meter::Page> pages;
  std::vector<Meter::Target> targets;
  unsigned turns = 0;

  // Of the instruction at hand.
  const Warp *current = nullptr;
  const simulator::Function *function = nullptr;
  const Step *functionSteps = nullptr;
  BlockClock *block = nullptr;
  WarpClock *clock = nullptr;
  Place *place = nullptr;
  uint64_t start = 0;
};

void Counter::turnTo(const Warp &warp) {
  current = &warp;
  block = &blocks[&warp.block];
  if (block->number != warp.block.number) {
    endBlock(*block);
    block->number = warp.block.number;
    block->warps.resize(simulator::roundUp(warp.launch.threads.volume(), warpSize) / warpSize);
    ++meter.blocksStarted;
  }
  clock = &block->warps[warp.firstThread / warpSize];
  if (turns++ % 256 == 0)
    meter.showProgress();
}

void Counter::endBlock(BlockClock &ended) {
  uint64_t cycles = 0;
  for (WarpClock &warp : ended.warps) {
    cycles = std::max(cycles, warp.issued);
    warp.floor = warp.issued = warp.barriers = warp.isAtBarrier = 0;
    warp.forks.clear();
    std::ranges::fill(warp.ready, 0);
  }
  ended.opensAt = {};
  counts.blockCycles += cycles;
  counts.longestBlock = std::max(counts.longestBlock, cycles);
}

const std::vector<Counter::Step> &Counter::stepsOf(const simulator::Function &code,
                                                   const simulator::Syntax &syntax) {
  const auto [entry, isNew] = steps.try_emplace(&code);
  if (!isNew)
    return entry->second;
  // The optimiser leaves some instructions without a line, and they go with the one before.
  Place *last = nullptr;
  for (const Instruction &instruction : code.code) {
    if (const auto [file, line, column] = instruction.source; line && syntax.files.contains(file))
      last = &*counts.places.try_emplace({fileNamed(syntax.files.at(file)), line, column}).first;
    entry->second.push_back({instruction.begins ? priceOf(*instruction.begins) : Price(), last});
  }
  return entry->second;
}

void Counter::executing(const Warp &warp, const Instruction &instruction, Mask active,
                        Mask enabled) {
  if (&warp != current || warp.block.number != block->number)
    turnTo(warp);
  const simulator::Syntax &syntax = warp.launch.kernel.module->syntax;
  if (function != warp.frame->function) {
    function = warp.frame->function;
    functionSteps = stepsOf(*function, syntax).data();
  }
  const Step &step = functionSteps[&instruction - function->code.data()];
  const Price price = step.price;
  place = step.place;
  for (const simulator::Frame *frame = warp.frame; !place; frame = frame->caller) {
    const simulator::Function *caller = frame->caller ? frame->caller->function : nullptr;
    place = caller ? stepsOf(*caller, syntax)[frame->resume - 1 - caller->code.data()].place
                   : &directive;
  }

  if (clock->ready.size() < function->rows)
    clock->ready.resize(function->rows);
  if (std::exchange(clock->isAtBarrier, false))
    clock->floor = clock->issued = std::max(clock->issued, block->opensAt[clock->barriers++ % 2]);
  start = clock->floor;
  for (const simulator::Slot input : instruction.inputs)
    start = input < 0 ? start : std::max(start, clock->ready[input]);
  if (instruction.guard)
    start = std::max(start, clock->ready[*instruction.guard]);
  for (const simulator::Slot output : instruction.outputs)
    clock->ready[output] = start + price.latency;
  if (!instruction.begins)
    return;
  if (price.slots)
    clock->issued = std::max(clock->issued, start) + price.slots;
  if (instruction.diverts)
    clock->floor = clock->issued;

  Tally &tally = place->second;
  const unsigned lanes = active == simulator::allLanes ? warpSize : std::popcount(active);
  ++tally.warpInstructions;
  tally.threadInstructions += lanes;
  tally.slots += price.slots;
  counts.doubleSlots += price.doubleSlots;
  counts.floatOperations += price.floatOperations * lanes;
  counts.doubleOperations += price.doubleOperations * lanes;
  if (price.isBarrier && enabled) {
    ++tally.barriers;
    clock->isAtBarrier = true;
    uint64_t &opensAt = block->opensAt[clock->barriers % 2];
    opensAt = std::max(opensAt, clock->issued + price.latency);
  }
  if (active != simulator::allLanes || !clock->forks.empty())
    chargeIdleLanes(active, price.slots);
  if (instruction.diverts && enabled && enabled != active &&
      (clock->forks.empty() || clock->forks.back().first != place))
    clock->forks.emplace_back(place, active);
}

void Counter::chargeIdleLanes(Mask active, unsigned slots) {
  auto &forks = clock->forks;
  while (!forks.empty() && (active == forks.back().second || active & ~forks.back().second))
    forks.pop_back();
  for (auto fork = forks.rbegin(); fork != forks.rend(); active = fork++->second)
    fork->first->second.idleLanes += slots * std::popcount(fork->second & ~active);
  directive.second.idleLanes += slots * std::popcount(~active);
}

/// Returns how many of the lines go on to L2. Writes and atomics all do.
unsigned Counter::passThroughCaches(const Lines &lines, Route route) {
  unsigned misses = 0;
  for (unsigned i = 0; i < lines.count; ++i) {
    const uint64_t number = lines.numbers[i];
    if (route == GlobalLoad) {
      BlockClock::Line &line = block->l1[number % block->l1.size()];
      if (line.block != block->number || line.number != number)
        line = {block->number, number, 0};
      if (!(lines.touched[i] & ~line.sectors))
        continue;
      line.sectors |= lines.touched[i];
    }
    ++misses;
    const unsigned halves = route == GlobalLoad ? 0x01 : route == GlobalStore ? 0x10 : 0x11;
    pages[number / sizeof(Meter::Page)][number % sizeof(Meter::Page)] |= lines.touched[i] * halves;
  }
  return misses;
}

void Counter::countAtomics(Mask lanes, const simulator::Row &addresses,
                           const Instruction &instruction) {
  targets.resize(Meter::Targets);
  // ptxas lets one lane add integers for all that have one address.
  const auto has = [&](const char *modifier) {
    return instruction.begins && std::ranges::count(instruction.begins->modifiers, modifier);
  };
  if (has("add") && (has("u32") || has("s32") || has("u64")) &&
      wavefrontsOf(lanes, addresses, BankBytes, false, false).count == 1 &&
      Lines(lanes, addresses).sectors == 1)
    lanes &= -lanes;
  for (const unsigned lane : simulator::Lanes(lanes)) {
    Meter::Target &target = targets[addresses[lane] / BankBytes % Meter::Targets];
    target = {target.atomics + 1, &place->first};
  }
}

void Counter::accessing(const Warp &warp, const Instruction &instruction, Mask lanes,
                        const simulator::Row &given, simulator::Use use) {
  const simulator::Window window = simulator::windowOf(given[*simulator::Lanes(lanes)]);
  if (!lanes || window == simulator::Window::Parameter)
    return;
  const bool isLocal = window == simulator::Window::Local;
  const auto route = Route((window == simulator::Window::Shared ? SharedLoad
                            : isLocal                           ? LocalLoad
                                                                : GlobalLoad) +
                           unsigned(use));
  simulator::Row interleaved;
  for (const unsigned lane : simulator::Lanes(isLocal ? lanes : 0))
    interleaved[lane] = uint32_t(given[lane]) / BankBytes * LineBytes + lane * BankBytes;
  const simulator::Row &addresses = isLocal ? interleaved : given;

  Traffic &traffic = place->second.traffic[route];
  unsigned passes, ideal, cycles, latency;
  if (isShared(route)) {
    const Wavefronts wavefronts =
        wavefrontsOf(lanes, addresses, instruction.bytes, route == SharedAtomic,
                     route == SharedLoad && warp.launch.model.capability < 80);
    cycles = passes = wavefronts.count;
    traffic.idealCycles += ideal = wavefronts.ideal;
    latency = SharedLatency;
  } else {
    const Lines lines(lanes, addresses);
    const unsigned words = isLocal ? (instruction.bytes + BankBytes - 1) / BankBytes : 1;
    const unsigned bytes = std::popcount(lanes) * instruction.bytes;
    passes = lines.sectors * words;
    // Lanes that share an address need fewer still.
    ideal = std::min(passes, (bytes + SectorBytes - 1) / SectorBytes);
    cycles = lines.count * words;
    traffic.idealCycles += std::min(cycles, (bytes + LineBytes - 1) / LineBytes);
    const unsigned misses = isLocal ? 0 : passThroughCaches(lines, route);
    traffic.l2Lines += misses;
    latency = misses ? MissLatency : L1Latency;
  }
  ++traffic.requests;
  traffic.passes += passes;
  traffic.ideal += ideal;
  traffic.cycles += cycles;
  if (traffic.isBeatenBy(passes, block->number))
    traffic.worst = {lanes, instruction.bytes, passes, ideal, block->number, addresses};
  if (route == Atomic)
    countAtomics(lanes, addresses, instruction);
  for (const simulator::Slot output : instruction.outputs)
    clock->ready[output] = start + latency;
}

Counter::~Counter() {
  for (auto &[address, each] : blocks)
    endBlock(each);
  const std::lock_guard lock(meter.mutex);
  Counts &all = meter.counts;
  all.add(counts);
  for (const auto &[number, page] : pages)
    std::ranges::transform(page, meter.pages[number], meter.pages[number].begin(), std::bit_or());
  meter.targets.resize(std::max(meter.targets.size(), targets.size()));
  for (size_t i = 0; i < targets.size(); ++i)
    if (targets[i].atomics)
      meter.targets[i] = {meter.targets[i].atomics + targets[i].atomics,
                          &all.places.find(*targets[i].place)->first};
}

Meter::Meter(const simulator::Launch &launch, Where directive)
    : blocks(launch.blocks.volume()), directive(directive) {}

std::unique_ptr<simulator::Observer> Meter::observer() { return std::make_unique<Counter>(*this); }

Counts Meter::finish() {
  for (const auto &[number, page] : pages)
    for (const uint8_t sectors : page)
      counts.dramBytes += std::popcount(sectors) * SectorBytes;
  for (const Target &target : targets)
    if (target.atomics)
      counts.places[*target.place].hottest =
          std::max(counts.places[*target.place].hottest, target.atomics);
  return std::move(counts);
}

using Clock = std::chrono::steady_clock;
static std::atomic<bool> showsProgress;

void Meter::showProgress() {
  static const bool isTerminal = isatty(STDERR_FILENO);
  static std::atomic<Clock::time_point> next = Clock::now() + std::chrono::seconds(2);
  if (!isTerminal || Clock::now() < next.load())
    return;
  next = Clock::now() + std::chrono::milliseconds(200);
  showsProgress = true;
  std::fprintf(stderr, "\r\33[Kompc: profiling %.*s:%u, team %lu of %lu\r",
               int(directive.file.size()), directive.file.data(), directive.line,
               blocksStarted.load(), blocks);
}

void endProgress() {
  if (showsProgress.exchange(false))
    std::fputs("\33[K", stderr);
}

} // namespace ompc::profile
