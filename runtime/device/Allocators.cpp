// OpenMP's allocators. On a device they all draw on the one heap, so a handle holds no more than
// its alignment.
#include "device/Debug.h"

using namespace ompc;

using Allocator = uintptr_t;

/// Handles up to here are the predefined ones; above it, the excess is an alignment.
constexpr Allocator LastPredefined = 1024;

struct Trait {
  enum Key { Alignment = 2 } key;
  uintptr_t value;
};

extern "C" {

void *omp_aligned_alloc(uint64_t alignment, uint64_t bytes, Allocator allocator) {
  const uint64_t asked = allocator > LastPredefined ? allocator - LastPredefined : 0;
  alignment = alignment > asked ? alignment : asked;
  alignment = alignment > 16 ? alignment : 16;
  void *block = bytes && bytes + alignment > bytes ? machine::allocate(bytes + alignment) : nullptr;
  if (!block)
    return nullptr;
  // The word before the memory remembers where its block starts.
  auto **memory = reinterpret_cast<void **>((uintptr_t(block) + alignment) & -alignment);
  memory[-1] = block;
  return memory;
}

void omp_free(void *memory, Allocator) {
  if (memory)
    machine::release(static_cast<void **>(memory)[-1]);
}

void *omp_aligned_calloc(uint64_t alignment, uint64_t count, uint64_t size, Allocator allocator) {
  uint64_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes))
    return nullptr;
  void *memory = omp_aligned_alloc(alignment, bytes, allocator);
  return memory ? __builtin_memset(memory, 0, bytes) : nullptr;
}

void *__ompc_allocate_copy(uint64_t alignment, uint64_t bytes) {
  void *memory = omp_aligned_alloc(alignment, bytes, 0);
  if (bytes && !memory)
    fail("the device's heap has no room for this thread's copy of a reduction; ask for fewer "
         "threads");
  return memory;
}

void *omp_alloc(uint64_t bytes, Allocator allocator) {
  return omp_aligned_alloc(1, bytes, allocator);
}

void *omp_calloc(uint64_t count, uint64_t size, Allocator allocator) {
  return omp_aligned_calloc(1, count, size, allocator);
}

Allocator omp_init_allocator(uintptr_t /*memorySpace*/, int traitCount, const Trait *traits) {
  uintptr_t alignment = 1;
  for (int i = 0; i < traitCount; ++i)
    if (traits[i].key == Trait::Alignment)
      alignment = traits[i].value;
  return LastPredefined + alignment;
}

void omp_destroy_allocator(Allocator) {}
}
