// Runs the heap of AMD's device runtime on the host's threads.
#include "device/arch/Heap.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <random>
#include <thread>
#include <vector>

using namespace ompc;

static abi::Arena *makeArena(uint64_t bytes) {
  const abi::Arena head{.units = bytes / abi::Arena::UnitBytes};
  auto *arena = static_cast<abi::Arena *>(calloc(head.headBytes() + bytes, 1));
  *arena = head;
  return arena;
}

/// The lives of the blocks overlap, and together they are far more than the arena.
static void churn(abi::Arena *arena, int mark) {
  std::mt19937 random(mark);
  std::deque<std::pair<char *, size_t>> live;
  for (int round = 0; round < 20000 || !live.empty(); round++) {
    if (round < 20000) {
      const size_t bytes = random() % (random() % 2 ? 100 : 16000);
      auto *block = static_cast<char *>(heap::allocate(arena, bytes));
      assert(block && uintptr_t(block) % 16 == 0);
      live.emplace_back(static_cast<char *>(memset(block, mark, bytes)), bytes);
    }
    if (round >= 16) {
      const auto [block, bytes] = live.front();
      assert(std::count(block, block + bytes, mark) == long(bytes));
      heap::release(block);
      live.pop_front();
    }
  }
}

int main() {
  constexpr uint64_t Bytes = 2 << 20;
  abi::Arena *arena = makeArena(Bytes);
  std::vector<std::jthread> threads;
  for (int mark = 1; mark <= 4; mark++)
    threads.emplace_back(churn, arena, mark);
  threads.clear();

  assert(!heap::allocate(arena, Bytes - 15) && !heap::allocate(arena, UINT64_MAX) && !heap::allocate(nullptr, 1));
  void *whole = heap::allocate(arena, Bytes - 16);
  assert(whole && !heap::allocate(arena, 0));
  arena->next = makeArena(2 * Bytes);
  void *large = heap::allocate(arena, Bytes + 1);
  assert(large);
  heap::release(whole);
  heap::release(large);
  assert(arena->unitsInUse == 0 && arena->next->unitsInUse == 0);
}
