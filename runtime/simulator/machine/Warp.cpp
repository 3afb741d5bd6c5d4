// Runs a warp's paths, and parts and joins them.
#include "simulator/machine/Warp.h"

#include "simulator/machine/Block.h"

#include <algorithm>
#include <emmintrin.h>
#include <utility>

namespace ompc::simulator {

Mask lanesWith(const Row &predicate) {
  Mask lanes = 0;
  for (unsigned lane = 0; lane < warpSize; lane += 2) {
    __m128i pair = _mm_load_si128(reinterpret_cast<const __m128i *>(&predicate[lane]));
    lanes |= _mm_movemask_pd(_mm_castsi128_pd(_mm_slli_epi64(pair, 63))) << lane;
  }
  return lanes;
}

Warp::Warp(Block &block, unsigned firstThread)
    : block(block), launch(block.core.launch), firstThread(firstThread) {
  for (unsigned lane = 0; lane < warpSize; lane++) {
    Dimensions index = launch.threads.point(firstThread + lane);
    for (unsigned axis = 0; axis < 3; axis++)
      threadIndex[axis][lane] = index[axis];
  }
}

void Warp::start() {
  alive =
      allLanes >> (warpSize - std::min<uint64_t>(launch.threads.volume() - firstThread, warpSize));
  stacks.top.fill(Stacks::bottom);
  frame = nullptr;
  spareFrames.clear();
  for (Frame &used : frames)
    spareFrames.push_back(&used);
  const Function &kernel = *launch.kernel.function;
  paths = {{&newFrame(kernel, alive), kernel.code.data() + 1, alive}};
}

unsigned Warp::run(unsigned budget) {
  wake();
  if (block.core.chance)
    shuffle();
  Observer *observer = block.core.observer.get();
  for (fuel = budget; fuel && choose(); settle()) {
    do {
      const Instruction &instruction = *next++;
      Mask lanes = active;
      if (instruction.guard)
        lanes &= lanesWith(in(*instruction.guard)) ^ (instruction.guardNegated ? allLanes : 0);
      if (observer)
        observer->executing(*this, instruction, active, lanes);
      if (lanes)
        instruction.run(*this, instruction, lanes);
    } while (--fuel && std::less()(next, meeting));
    if (active)
      paths.push_back({frame, next, std::exchange(active, 0)});
  }
  return budget - fuel;
}

void Warp::select(const Path &path) {
  frame = path.frame;
  next = path.next;
  registers = frame->registers.data();
  constants = frame->function->constants.data();
}

bool Warp::choose() {
  const Path *first = nullptr;
  for (const Path &path : paths)
    if (path.state == State::Ready &&
        (!first ||
         (path.frame == first->frame ? path.next < first->next
                                     : path.frame->precedence > first->frame->precedence)))
      first = &path;
  if (!first)
    return false;
  select(*first);
  meeting = frame->function->code.data() + frame->function->code.size();
  std::erase_if(paths, [&](const Path &path) {
    if (path.state != State::Ready || path.frame != frame)
      return false;
    if (path.next == next)
      active |= path.lanes;
    else
      meeting = std::min(meeting, path.next);
    return path.next == next;
  });
  return true;
}

void Warp::divert(Path path) {
  active &= ~path.lanes;
  paths.push_back(path);
  meeting = nullptr;
}

bool Warp::has(State state) const {
  return std::ranges::find(paths, state, &Path::state) != paths.end();
}

void Warp::jump(Mask lanes, size_t target) {
  if (lanes == active)
    next = &frame->function->code[target];
  else
    divert({frame, &frame->function->code[target], lanes});
}

void Warp::loop(Mask lanes, size_t target) {
  // Two rounds that poll and write nothing are waiting. One that also writes may be, too.
  constexpr int fullPatience = 64;
  if (hasPolled)
    patience += hasWritten ? 1 : fullPatience / 2;
  hasPolled = hasWritten = false;
  if (patience < fullPatience)
    return jump(lanes, target);
  patience = 0;
  if (isInLockstep) {
    endTurn();
    return jump(lanes, target);
  }
  hasSpinners = true;
  divert({frame, &frame->function->code[target], lanes, State::Spinning});
}

void Warp::wrote() {
  hasWritten = true;
  block.core.watch.noteProgress();
  wake();
}

void Warp::wake() {
  if (!std::exchange(hasSpinners, false))
    return;
  for (Path &path : paths)
    if (path.state == State::Spinning)
      path.state = State::Ready;
  meeting = nullptr;
}

/// Since Volta, the hardware may run some of a path's lanes ahead of the others.
void Warp::shuffle() {
  Chance &chance = *block.core.chance;
  laneFlip = chance() % warpSize;
  if (isInLockstep || paths.size() != 1 || paths[0].state != State::Ready || chance() % 4 != 0)
    return;
  Mask late = paths[0].lanes & chance();
  if (late == 0 || late == paths[0].lanes)
    return;
  paths[0].lanes &= ~late;
  paths.push_back({paths[0].frame, paths[0].next, late, State::Spinning});
  hasSpinners = true;
}

/// Completes each collective and barrier at which all lanes that it waits for have arrived.
void Warp::settle() {
  for (const Path &waiting : paths) {
    const Path one = waiting;
    bool collective = one.state == State::AtCollective;
    if (!collective && one.state != State::AtBarrier)
      continue;
    auto alike = [&](const Path &path) {
      return path.state == one.state && path.awaited == one.awaited &&
             path.next[-1].inner == one.next[-1].inner;
    };
    partners = 0;
    for (const Path &path : paths)
      partners |= alike(path) ? path.lanes : 0;
    if ((collective ? one.awaited : allLanes) & alive & ~partners)
      continue;
    auto use = std::bit_cast<BarrierUse>(one.awaited);
    for (Path &path : paths) {
      if (!alike(path))
        continue;
      if (collective) {
        finish(path);
        continue;
      }
      path.state = State::Arrived;
      if (use.aligned && path.next != one.next) {
        select(path);
        fault(cuda::Result::IllegalInstruction, *Lanes(path.lanes),
              "the lanes of a warp reach an aligned barrier at different instructions");
      }
    }
    if (!collective)
      block.arrive(*this, use.number, use.threads, use.waits);
  }
}

void Warp::finish(Path &path) {
  select(path);
  if (const Instruction &instruction = next[-1]; instruction.inner)
    instruction.inner(*this, instruction, path.lanes);
  path.state = State::Ready;
}

void Warp::leaveBarrier() {
  for (Path &path : paths)
    finish(path);
}

} // namespace ompc::simulator
