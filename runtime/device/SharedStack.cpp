// A stack in team-shared memory for the main thread. What does not fit spills to the heap, and so
// does what a thread inside a parallel region asks for.
#include "device/SharedStack.h"
#include "device/Debug.h"

using namespace ompc;

namespace {

struct alignas(16) SharedStack {
  char bytes[abi::SharedStackBytes];
};
TEAM_SHARED SharedStack stack;

uint64_t padded(uint64_t bytes) {
  return (bytes / alignof(SharedStack) + 1) * alignof(SharedStack);
}

} // namespace

void *__kmpc_alloc_shared(uint64_t bytes) {
  const Traced traced;
  uint32_t &used = teamState().sharedStackUsed;
  if (threadState().level == 0 && isMainThread() && padded(bytes) <= sizeof(SharedStack) - used) {
    used += padded(bytes);
    return machine::shared(stack).bytes + used - padded(bytes);
  }
  void *spilled = machine::allocate(padded(bytes));
  if (!spilled)
    fail("the device's heap has no room for a local variable that threads share");
  return spilled;
}

void __kmpc_free_shared(void *memory, uint64_t bytes) {
  const Traced traced;
  const uintptr_t offset = uintptr_t(memory) - uintptr_t(machine::shared(stack).bytes);
  if (offset >= sizeof(SharedStack))
    return machine::release(memory);
  check(offset + padded(bytes) == teamState().sharedStackUsed, "shared locals freed out of order");
  teamState().sharedStackUsed = offset;
}

// In a kernel that was turned SPMD, all threads run the serial code, and must get the same memory.

extern "C" void *__ompc_alloc_shared_by_all(uint64_t bytes) {
  static void *TEAM_SHARED memory;
  machine::compilersBarrier();
  if (machine::thread() == 0)
    machine::shared(memory) = __kmpc_alloc_shared(bytes);
  machine::compilersBarrier();
  return machine::shared(memory);
}

extern "C" void __ompc_free_shared_by_all(void *memory, uint64_t bytes) {
  machine::compilersBarrier();
  if (machine::thread() == 0)
    __kmpc_free_shared(memory, bytes);
}

// What has no name to be shared by, such as a temporary, lives on the heap until its function ends.

extern "C" void *__ompc_chain_allocate(void *&chain, uint64_t bytes, uint64_t alignment) {
  auto *link = static_cast<void **>(machine::allocate(sizeof chain + alignment + bytes));
  if (!link)
    fail("the device's heap has no room for a temporary that threads share");
  *link = chain;
  chain = link++;
  return reinterpret_cast<char *>(link) + -uintptr_t(link) % alignment;
}

extern "C" void __ompc_chain_free(void **chain) {
  for (void *link = *chain, *next; link; link = next) {
    next = *static_cast<void **>(link);
    machine::release(link);
  }
}
