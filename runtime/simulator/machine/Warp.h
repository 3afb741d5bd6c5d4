// A warp: 32 lanes that execute each instruction together. Lanes that part at a branch form paths,
// of which the one that is furthest behind always runs, so that they meet again as soon as they
// can.
#pragma once

#include "simulator/machine/Launch.h"
#include "simulator/machine/Stacks.h"

#include <bit>
#include <unordered_set>

namespace ompc::simulator {

class Block;

/// The lanes of a mask, for a range-based loop.
struct Lanes {
  Mask rest;

  Lanes begin() const { return *this; }
  Lanes end() const { return {0}; }
  unsigned operator*() const { return std::countr_zero(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const Lanes &) const = default;
};

/// The same as a loop over Lanes, but for a whole warp it can become vector code.
[[gnu::always_inline]] inline void forEachLane(Mask lanes, auto visit) {
  if (lanes == allLanes)
    for (unsigned lane = 0; lane < warpSize; lane++)
      visit(lane);
  else
    for (unsigned lane : Lanes(lanes))
      visit(lane);
}

/// As 0x0000ffff.
std::string spell(Mask lanes);

/// The lanes in which a predicate holds.
Mask lanesWith(const Row &predicate);

/// One call of a function, by the lanes that made it together.
struct Frame {
  const Function *function;
  Frame *caller;
  const Instruction *resume;
  uint64_t precedence; ///< Deeper frames run first.
  Mask lanes;
  std::vector<Row> registers;
  std::array<uint32_t, warpSize> callersTop, variables; ///< Offsets in each lane's stack.
};

class Warp {
public:
  enum class State : uint8_t {
    Ready,
    Spinning,     ///< It polls memory, so the others run until something is written.
    AtCollective, ///< It waits for the lanes in its member mask.
    AtBarrier,    ///< It waits for the warp's other lanes.
    Arrived,      ///< It waits for other warps.
  };

  Warp(Block &block, unsigned firstThread);

  // For the block.
  void start();
  /// Executes at most `budget` instructions, and returns how many.
  unsigned run(unsigned budget);
  bool has(State state) const;
  void leaveBarrier();
  void faultIfWaiting(State state);

  // For the StallWatch.
  /// A hash for each thread, of its place, its registers and its stack.
  void addStates(std::unordered_set<size_t> &states);
  void faultIfSpinning();

  // For instructions.
  const Row &in(Slot slot) const { return slot < 0 ? constants[~slot] : registers[slot]; }
  Row &out(Slot slot) { return registers[slot]; }

  void jump(Mask lanes, size_t target);
  /// Jumps back to the head of a loop, and lets others run if the loop waits for them.
  void loop(Mask lanes, size_t target);
  void call(Mask lanes, const Function &callee, std::span<const Slot> arguments);
  void leave(Mask lanes, std::span<const Slot> results);
  void exit(Mask lanes);
  /// Takes room on a lane's stack.
  uint32_t reserve(unsigned lane, uint64_t bytes, uint64_t alignment);

  /// The lanes wait until all `members` are at such an instruction, and then execute its `inner`.
  void meet(Mask lanes, Mask members) {
    divert({frame, next, lanes, State::AtCollective, members});
  }
  struct BarrierUse {
    unsigned number : 4, threads : 26, waits : 1, aligned : 1;
  };
  void arrive(Mask lanes, BarrierUse use) {
    divert({frame, next, lanes, State::AtBarrier, std::bit_cast<uint32_t>(use)});
  }

  void polled() { hasPolled = true; }
  void wrote();
  void endTurn() { fuel = 1; }

  /// The place in the source, which is the caller's where a function has no line of its own.
  SourceLine source() const;
  [[noreturn]] void fault(cuda::Result result, unsigned lane, std::string_view text) const;

  Block &block;
  const Launch &launch;
  const unsigned firstThread;
  /// Before sm_70, lanes that wait in a loop never give way to the others of their warp.
  const bool isInLockstep = launch.kernel.module->syntax.target < 70;
  std::array<Row, 3> threadIndex;
  Mask alive = 0;
  Frame *frame = nullptr;
  Stacks stacks;
  Row offered;           ///< What each lane has brought to a collective or a barrier.
  Mask partners = 0;     ///< The lanes that have met at a collective.
  unsigned laneFlip = 0; ///< Lane `i ^ laneFlip` is the i-th to write.

private:
  struct Path {
    Frame *frame;
    const Instruction *next;
    Mask lanes;
    State state = State::Ready;
    uint32_t awaited = 0; ///< A member mask, or a BarrierUse.
  };

  void divert(Path path);
  void select(const Path &path);
  bool choose();
  void wake();
  void shuffle();
  void settle();
  void finish(Path &path);
  Frame &newFrame(const Function &function, Mask lanes);

  // The path that runs.
  const Instruction *next = nullptr;
  Mask active = 0;
  Row *registers = nullptr;
  const Row *constants = nullptr;
  /// Where the next path waits. Reaching it, the running one makes way or joins it.
  const Instruction *meeting = nullptr;

  std::vector<Path> paths;
  std::deque<Frame> frames;
  std::vector<Frame *> spareFrames;
  uint32_t calls = 0;
  unsigned fuel = 0;
  int patience = 0;
  bool hasPolled = false, hasWritten = false, hasSpinners = false;
};

} // namespace ompc::simulator
