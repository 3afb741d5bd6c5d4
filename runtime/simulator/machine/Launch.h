// One run of a kernel over a grid of blocks, and how a tool may watch it.
#pragma once

#include "abi/Cuda.h"
#include "simulator/machine/Model.h"
#include "simulator/machine/Module.h"

#include <functional>

namespace ompc::simulator {

struct Dimensions : std::array<unsigned, 3> {
  uint64_t volume() const { return uint64_t((*this)[0]) * (*this)[1] * (*this)[2]; }
  /// The point that is number `linear` in a box of this size.
  Dimensions point(uint64_t linear) const;
  /// That point as "7", or as "(3, 1, 0)".
  std::string spell(uint64_t linear) const;
};

/// What ends a launch early. The message is whole, with its place and its thread.
struct Fault {
  cuda::Result result;
  std::string message;
};

enum class Use : uint8_t { Read, Write, Atomic };

/// Each of the host's threads that runs blocks has its own observer, so none needs a lock.
class Observer {
public:
  virtual ~Observer() = default;
  /// The warp is at `instruction` with the lanes `active`, of which `enabled` pass its guard.
  virtual void executing(const Warp &, const Instruction &, Mask active, Mask enabled) = 0;
  /// The lanes access `instruction.bytes` at each of these generic addresses.
  virtual void accessing(const Warp &, const Instruction &, Mask, const Row &addresses, Use) = 0;
};

using MakeObserver = std::function<std::unique_ptr<Observer>()>;
/// What a tool hands to ompcSimulatorObserve. It is asked before each launch, and may decline.
using ObserversFor = MakeObserver(const struct Launch &);

struct Launch {
  const Model &model;
  const Kernel &kernel;
  Dimensions blocks, threads;
  uint64_t dynamicSharedBytes = 0, stackBytes = 0;
  std::vector<std::byte> parameters;
  std::optional<uint64_t> seed;
  MakeObserver observe;

  Memory &memory() const { return kernel.module->memory; }
  /// How many of its blocks the whole device holds at a time.
  uint64_t capacity() const;
  /// Runs all blocks to their end, or until the first fault.
  std::optional<Fault> run() const;
};

} // namespace ompc::simulator
