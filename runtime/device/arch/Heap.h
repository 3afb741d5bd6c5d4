// The heap of an AMD GPU, whose driver offers none. A block is a run of set bits in an arena's map,
// so free neighbours join by themselves. Nothing here waits: a lock could hang a wavefront.
#pragma once

#include "abi/Arena.h"
#include "device/Machine.h"

namespace ompc::heap {

using abi::Arena;
constexpr uint64_t PerWord = Arena::UnitsPerWord;

struct Header {
  Arena *arena;
  uint64_t units;
};

inline uint64_t nextWord(uint64_t unit) { return (unit / PerWord + 1) * PerWord; }

/// The bits for the units from `unit` up to `end`, as far as they are in the first one's word.
inline uint64_t bitsFor(uint64_t unit, uint64_t end) {
  return ~0ULL >> (PerWord - (min(end, nextWord(unit)) - unit)) << unit % PerWord;
}

inline void giveBack(Arena &arena, uint64_t start, uint64_t end) {
  for (uint64_t unit = start; unit < end; unit = nextWord(unit))
    atomicAdd(arena.map()[unit / PerWord], -bitsFor(unit, end), __ATOMIC_RELEASE);
}

/// Takes all of these units and returns `start`, or takes none and returns where to try next.
inline uint64_t tryToTake(Arena &arena, uint64_t start, uint64_t end) {
  for (uint64_t unit = start; unit < end;) {
    uint64_t &word = arena.map()[unit / PerWord];
    const uint64_t seen = atomicLoad(word, __ATOMIC_RELAXED), wanted = bitsFor(unit, end);
    if (seen & wanted) {
      giveBack(arena, start, unit);
      // No run can start before the last unit in the way, or anywhere in a full word.
      return nextWord(unit) - (seen == ~0ULL ? 0 : __builtin_clzll(seen & wanted));
    }
    if (atomicReplace(word, seen, seen | wanted, __ATOMIC_ACQUIRE))
      unit = nextWord(unit);
  }
  return start;
}

/// Takes the first free run from `start` on, or returns null.
inline Header *search(Arena &arena, uint64_t start, uint64_t units) {
  for (uint64_t next; start + units <= arena.units; start = next)
    if ((next = tryToTake(arena, start, start + units)) == start)
      return reinterpret_cast<Header *>(reinterpret_cast<char *>(&arena) + arena.headBytes() +
                                        start * Arena::UnitBytes);
  return nullptr;
}

inline Header *takeFrom(Arena &arena, uint64_t units) {
  // Threads that ask together start their searches one behind the other, and seldom collide. As
  // blocks are freed the start moves back, which keeps the far end whole for large ones.
  const uint64_t start = atomicAdd(arena.unitsInUse, units, __ATOMIC_RELAXED);
  Header *header = search(arena, start, units);
  header = header ? header : search(arena, 0, units);
  if (header)
    *header = {&arena, units};
  else
    atomicAdd(arena.unitsInUse, -units, __ATOMIC_RELAXED);
  return header;
}

inline void *allocate(Arena *arena, uint64_t bytes) {
  const uint64_t units = bytes / Arena::UnitBytes +
                         (bytes % Arena::UnitBytes + sizeof(Header) - 1) / Arena::UnitBytes + 1;
  for (; arena; arena = atomicLoad(arena->next, __ATOMIC_ACQUIRE))
    if (Header *header = units <= arena->units ? takeFrom(*arena, units) : nullptr)
      return header + 1;
  return nullptr;
}

inline void release(void *memory) {
  const auto *header = static_cast<const Header *>(memory) - 1;
  const auto [arena, units] = *header;
  const uint64_t start =
      (uintptr_t(header) - uintptr_t(arena) - arena->headBytes()) / Arena::UnitBytes;
  giveBack(*arena, start, start + units);
  atomicAdd(arena->unitsInUse, -units, __ATOMIC_RELAXED);
}

} // namespace ompc::heap
