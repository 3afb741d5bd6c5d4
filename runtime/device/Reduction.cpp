// Reductions, in one pass. Lanes combine by shuffles, warps through shared memory, and teams
// through a slot each, which the last team to finish folds. The order of all this depends on the
// launch shape alone, so a result repeats bit for bit.
//
// The code is written once for any type. Inlined with a constant size and a known combiner, it
// becomes typed: a double stays in a register throughout.
#include "abi/VirtualGpu.h"
#include "device/Debug.h"

using namespace ompc;

namespace {

using Combiner = void (*)(void *into, const void *from);
using Word = uint64_t;

/// One word from each warp. The smallest warp that is not alone has 32 lanes.
TEAM_SHARED Word mailboxes[abi::MaxTeamSize / 32];

/// Reduces values of one type across the team's first `threads` threads.
struct Reducer {
  uint64_t size;
  Combiner combine;
  /// Room for one value, on this thread's stack.
  char *received;
  uint32_t threads;
  const abi::Ident *place;
  /// No other thread takes part, not even in the barriers.
  bool isAlone;

  SPECIALIZED Word loadWord(const char *value, uint64_t offset) const {
    Word word = 0;
    __builtin_memcpy(&word, value + offset, min(sizeof word, size - offset));
    return word;
  }

  SPECIALIZED void storeWord(char *value, uint64_t offset, Word word) const {
    __builtin_memcpy(value + offset, &word, min(sizeof word, size - offset));
  }

  SPECIALIZED void sync() const {
    if (!isAlone)
      machine::syncThreads(threads, place);
  }

  SPECIALIZED void step(char *value, uint32_t delta, uint32_t lanes) const {
    for (uint64_t offset = 0; offset < size; offset += sizeof(Word))
      storeWord(received, offset,
                machine::shuffleDown(loadWord(value, offset), size - offset, delta, lanes));
    if (machine::lane() < min(delta, lanes - delta))
      combine(value, received);
  }

  /// The warp's first `lanes` lanes take part, and lane 0 ends up with their result.
  SPECIALIZED void acrossLanes(char *value, uint32_t lanes, uint32_t widestStep) const {
#pragma nounroll
    for (uint32_t delta = widestStep; delta > 0; delta /= 2)
      if (delta < lanes)
        step(value, delta, lanes);
  }

  /// The first `holders` threads have a value, and thread 0 ends up with their result.
  SPECIALIZED void byShuffles(char *value, uint32_t holders) const {
    const uint32_t me = machine::thread(), warpSize = machine::warpSize();
    const uint32_t warps = (holders + warpSize - 1) / warpSize, first = me - machine::lane();
    if (first + warpSize <= holders) [[likely]] {
#pragma unroll
      for (uint32_t delta = abi::MaxWarpSize / 2; delta > 0; delta /= 2)
        if (delta < warpSize)
          step(value, delta, warpSize);
    } else if (me < holders) {
      acrossLanes(value, holders - first, warpSize / 2);
    }
    for (uint64_t offset = 0; offset < size; offset += sizeof(Word)) {
      if (machine::lane() == 0)
        machine::shared(mailboxes[me / warpSize]) = loadWord(value, offset);
      sync();
      if (me < warps)
        storeWord(value, offset, machine::shared(mailboxes[me]));
      sync();
    }
    if (me < warps)
      acrossLanes(value, warps, 1U << 31 >> __builtin_clz(warps));
  }

  SPECIALIZED void acrossThreads(char *value, uint32_t holders) const;
};

/// On the virtual GPU one copy of the code serves all types, since its time goes to the switches.
/// ompc knows this for a barrier, by its name and its first argument.
extern "C" [[gnu::noinline]] void __ompc_fold_threads(uint32_t threads, const abi::Ident *place,
                                                      char *value, uint32_t holders, uint64_t size,
                                                      Combiner combine, char *received) {
  if (!__ompc_vgpu_fold(threads, place, value, holders, combine))
    Reducer{size, combine, received, threads, place, false}.byShuffles(value, holders);
}

void Reducer::acrossThreads(char *value, uint32_t holders) const {
  if (isAlone)
    return;
  if (machine::hasShuffleInstruction())
    return byShuffles(value, holders);
  __ompc_fold_threads(threads, place, value, holders, size, combine, received);
}

/// Without slots, each team folds its values into the original while it holds a lock.
SPECIALIZED void foldInTurn(uint32_t &lock, char *original, const char *values, uint64_t bytes,
                            uint64_t size, Combiner combine) {
  while (!atomicReplace(lock, 0U, 1U, __ATOMIC_ACQUIRE))
    machine::pause();
  for (uint64_t at = 0; at < bytes; at += size)
    combine(original + at, values + at);
  atomicStore(lock, 0U, __ATOMIC_RELEASE);
}

/// One variable's share of the launch's reduction buffer.
struct Slots {
  uint32_t &teamsDone;
  char *first;
  uint64_t bytes;
  /// The host has sized the buffer by its own values of a section's bounds, if it had any.
  bool fit;

  SPECIALIZED char *of(uint32_t team) const { return first + team * bytes; }

  /// Releases this team's slot and, for the last team, acquires all the others.
  SPECIALIZED bool publish(const Reducer &reducer, char *original, const char *values) const {
    if (!fit) [[unlikely]] {
      foldInTurn(teamsDone, original, values, bytes, reducer.size, reducer.combine);
      return false;
    }
    __builtin_memcpy(of(machine::team()), values, bytes);
    fence(__ATOMIC_RELEASE);
    if (atomicAdd(teamsDone, 1U, __ATOMIC_RELAXED) != machine::teams() - 1)
      return false;
    fence(__ATOMIC_ACQUIRE);
    teamsDone = 0;
    return true;
  }
};

SPECIALIZED Slots slotsOf(abi::ReductionCounters *buffer, uint32_t variable, uint64_t bytesBefore,
                          uint64_t count, uint64_t size) {
  const uint64_t bytes = count * size;
  char *first = reinterpret_cast<char *>(buffer + 1) + machine::teams() * bytesBefore;
  // The buffer always has room for one small value from each team.
  const bool fit = bytesBefore + bytes <= abi::SlotAlignment ||
                   machine::teams() * (bytesBefore + bytes) <= buffer->slotBytes;
  return {buffer->teamsDone[variable],
          static_cast<char *>(__builtin_assume_aligned(first, abi::SlotAlignment)), bytes, fit};
}

/// Thread `me` of the last team folds every `threads`th slot, and then the threads reduce.
SPECIALIZED void foldSlots(const Reducer &reducer, uint32_t me, const Slots &slots, char *original,
                           char *values, uint64_t count) {
  const uint32_t holders = min(machine::teams(), reducer.threads);
  for (uint64_t at = 0; at < count * reducer.size; at += reducer.size) {
    if (me < holders)
      __builtin_memcpy(values + at, slots.of(me) + at, reducer.size);
#pragma nounroll
    for (uint32_t team = me + reducer.threads; team < machine::teams(); team += reducer.threads)
      reducer.combine(values + at, slots.of(team) + at);
    reducer.acrossThreads(values + at, holders);
    if (me == 0)
      reducer.combine(original + at, values + at);
  }
}

/// Thread 0 fills its team's slot, and all threads learn whether the team is the last.
SPECIALIZED bool publishTogether(const Reducer &reducer, const Slots &slots, char *original,
                                 const char *values) {
  static TEAM_SHARED bool isLastTeam;
  if (machine::thread() == 0)
    machine::shared(isLastTeam) = slots.publish(reducer, original, values);
  reducer.sync();
  const bool mustFold = machine::shared(isLastTeam);
  reducer.sync();
  return mustFold;
}

} // namespace

// Each entry folds the `count` private `values` of `size` bytes into the `original`.
extern "C" {

/// Over the threads of a parallel region.
SPECIALIZED void __ompc_reduce_threads(const abi::Ident *place, char *original, char *values,
                                       uint64_t count, uint64_t size, Combiner combine,
                                       char *scratch) {
  const Traced traced;
  const Reducer reducer{size, combine, scratch, threadCount(), place, !isInTeamRegion()};
  for (uint64_t at = 0; at < count * size; at += size) {
    reducer.acrossThreads(values + at, reducer.threads);
    if (threadNumber() == 0)
      combine(original + at, values + at);
  }
}

/// Over the main threads of all teams.
SPECIALIZED void __ompc_reduce_teams(const abi::Ident *place, char *original, char *values,
                                     uint64_t count, uint64_t size, Combiner combine, char *scratch,
                                     abi::ReductionCounters *buffer, uint32_t variable,
                                     uint64_t bytesBefore) {
  const Traced traced;
  const Slots slots = slotsOf(buffer, variable, bytesBefore, count, size);
  // A GPU has thousands of teams, and one thread would wait for each slot in turn. But OpenMPOpt
  // sends the other threads home if it finds no parallel region.
  if (!machine::hasShuffleInstruction() || !teamState().isSpmd || teamState().regionSize == 0) {
    const Reducer alone{size, combine, scratch, 1, place, true};
    if (isMainThread() && slots.publish(alone, original, values))
      foldSlots(alone, 0, slots, original, values, count);
    return;
  }
  // The team's copy may be shared, so each thread gathers in a slot.
  const Reducer reducer{size, combine, scratch, machine::threads(), place, false};
  if (publishTogether(reducer, slots, original, values))
    foldSlots(reducer, machine::thread(), slots, original,
              slots.of(min(machine::thread(), machine::teams() - 1)), count);
}

/// Over all threads of a flat kernel.
SPECIALIZED void __ompc_reduce_grid(const abi::Ident *place, char *original, char *values,
                                    uint64_t count, uint64_t size, Combiner combine, char *scratch,
                                    abi::ReductionCounters *buffer, uint32_t variable,
                                    uint64_t bytesBefore) {
  const Traced traced;
  const Reducer reducer{size, combine, scratch, machine::threads(), place, machine::isSolo()};
  for (uint64_t at = 0; at < count * size; at += size)
    reducer.acrossThreads(values + at, reducer.threads);

  const Slots slots = slotsOf(buffer, variable, bytesBefore, count, size);
  if (publishTogether(reducer, slots, original, values))
    foldSlots(reducer, machine::thread(), slots, original, values, count);
}
}
