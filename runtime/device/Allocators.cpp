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

/// It lies just before the memory that it describes.
struct Allocation {
  void *block;
  uint64_t bytes, alignment;
};

static Allocation &allocationAt(void *memory) { return static_cast<Allocation *>(memory)[-1]; }

extern "C" {

void *omp_aligned_alloc(uint64_t alignment, uint64_t bytes, Allocator allocator) {
  const uint64_t asked = allocator > LastPredefined ? allocator - LastPredefined : 0;
  alignment = alignment > asked ? alignment : asked;
  alignment = alignment > 16 ? alignment : 16;
  const uint64_t total = sizeof(Allocation) + alignment + bytes;
  void *block = bytes && total > bytes ? machine::allocate(total) : nullptr;
  if (!block)
    return nullptr;
  char *memory = static_cast<char *>(block) + sizeof(Allocation);
  memory += -uintptr_t(memory) & (alignment - 1);
  allocationAt(memory) = {block, bytes, alignment};
  return memory;
}

void omp_free(void *memory, Allocator) {
  if (memory)
    machine::release(allocationAt(memory).block);
}

/// With no allocator, it is the one that gave the old memory.
void *omp_realloc(void *old, uint64_t bytes, Allocator allocator, Allocator) {
  void *memory =
      omp_aligned_alloc(old && !allocator ? allocationAt(old).alignment : 1, bytes, allocator);
  if (memory && old)
    __builtin_memcpy(memory, old, min(bytes, allocationAt(old).bytes));
  if (memory || bytes == 0)
    omp_free(old, 0);
  return memory;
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

/// For a variable whose allocator only the running program knows.
void *__ompc_allocate_local(uint64_t alignment, uint64_t bytes, Allocator allocator) {
  void *memory = omp_aligned_alloc(alignment, bytes, allocator);
  if (bytes && !memory)
    fail("the device's heap has no room for a variable that has an allocator");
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
