// Remembers the blocks that the virtual GPU owns, and serves its malloc.
#include "vgpu/Memory.h"

#include "abi/VirtualGpu.h"
#include "vgpu/Team.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

namespace ompc::vgpu {

static std::mutex blocksMutex;

/// From the start of each block to its end.
static std::map<const void *, const void *> &blocks() {
  static auto &known = *new std::map<const void *, const void *>;
  return known;
}

void poison(void *memory, size_t bytes) { std::memset(memory, Poison, bytes); }

void adopt(void *memory, size_t bytes) {
  poison(memory, bytes);
  const std::lock_guard lock(blocksMutex);
  blocks()[memory] = static_cast<char *>(memory) + bytes;
}

void disown(void *memory) {
  const std::lock_guard lock(blocksMutex);
  blocks().erase(memory);
}

bool owns(const void *address) {
  const std::lock_guard lock(blocksMutex);
  const auto after = blocks().upper_bound(address);
  return after != blocks().begin() && address <= std::prev(after)->second;
}

extern "C" void *__ompc_vgpu_allocate(uint64_t bytes) {
  void *memory = std::malloc(bytes);
  if (memory && !Team::current->launch->grid.isSolo)
    adopt(memory, bytes);
  return memory;
}

extern "C" void __ompc_vgpu_free(void *memory) {
  if (!Team::current->launch->grid.isSolo)
    disown(memory);
  std::free(memory);
}

} // namespace ompc::vgpu
