// Small blocks are cut from regions of one size each. A large block is a region of its own.
#include "vgpu/Memory.h"

#include "abi/VirtualGpu.h"
#include "vgpu/Pool.h"
#include "vgpu/Team.h"

#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <pthread.h>
#include <sys/mman.h>

namespace ompc::vgpu {
namespace {

constexpr size_t GuardSize = 256 << 10, RegionSize = 1 << 20, HugePage = 2 << 20;
/// Freed large blocks are kept up to this total, for fresh pages cost more than a copy into them.
constexpr size_t MostKept = 256 << 20;

/// Sizes step by powers of two, and from a page on by an eighth of one.
size_t blockSizeFor(size_t bytes) {
  const size_t power = std::bit_ceil(std::max<size_t>(bytes, 16));
  const size_t step = std::max(power / 16, std::min<size_t>(power, 4096));
  return (bytes + !bytes + step - 1) / step * step;
}

struct Arena {
  static Arena &get() {
    static Arena &arena = *new Arena;
    return arena;
  }

  struct Region {
    size_t size, blockSize;
  };

  auto regionAround(const void *address) {
    auto found = regions.upper_bound(static_cast<const char *>(address));
    if (found == regions.begin() || (--found, address >= found->first + found->second.size))
      return regions.end();
    return found;
  }

  bool grow(size_t blockSize) {
    const size_t usable = std::max(blockSize, RegionSize);
    const size_t slack = usable >= HugePage ? HugePage : 0, size = usable + 2 * GuardSize + slack;
    auto *start =
        static_cast<char *>(mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (start == MAP_FAILED)
      return false;
    char *first = start + GuardSize + (slack ? -uintptr_t(start + GuardSize) % HugePage : 0);
    if (mprotect(first, usable, PROT_READ | PROT_WRITE) != 0) {
      munmap(start, size);
      return false;
    }
    // A huge page takes one fault in place of 512.
    madvise(first, usable, MADV_HUGEPAGE);
    regions[start] = {size, blockSize};
    for (size_t count = usable / blockSize; count-- > 0;)
      vacant[blockSize].push_back(first + count * blockSize);
    kept += blockSize >= RegionSize ? blockSize : 0;
    return true;
  }

  std::mutex mutex;
  std::map<const char *, Region> regions;
  std::map<size_t, std::vector<char *>> vacant;
  size_t kept = 0;
};

/// Each piece is a huge page, so that no two threads fault on one.
void inPieces(size_t bytes, auto work) {
  if (bytes < 2 * HugePage)
    return work(0, bytes);
  std::atomic<size_t> next = 0;
  const auto takePieces = [&](uint32_t) {
    for (size_t at; (at = next.fetch_add(HugePage)) < bytes;)
      work(at, std::min(HugePage, bytes - at));
  };
  runOnPool(takePieces, std::min<size_t>(coreCount(), bytes / HugePage));
}

} // namespace

void copy(void *to, const void *from, size_t bytes) {
  if (uintptr_t(to) - uintptr_t(from) < bytes || uintptr_t(from) - uintptr_t(to) < bytes)
    return void(std::memmove(to, from, bytes));
  // The host's side may be fresh too, as from calloc.
  for (const uintptr_t start : {uintptr_t(to), uintptr_t(from)})
    if (const size_t before = -start % HugePage; bytes >= before + HugePage)
      madvise(reinterpret_cast<void *>(start + before), (bytes - before) & -HugePage,
              MADV_HUGEPAGE);
  inPieces(bytes, [&](size_t at, size_t size) {
    std::memcpy(static_cast<char *>(to) + at, static_cast<const char *>(from) + at, size);
  });
}

void poison(char *memory, size_t bytes) {
  inPieces(bytes, [&](size_t at, size_t size) { std::memset(memory + at, Poison, size); });
}

void prepareForFork() {
  const auto unlock = [] { Arena::get().mutex.unlock(); };
  pthread_atfork([] { Arena::get().mutex.lock(); }, unlock, unlock);
}

char *allocate(size_t bytes) {
  if (bytes > INT64_MAX / 2)
    return nullptr;
  Arena &arena = Arena::get();
  const size_t size = blockSizeFor(bytes);
  const std::lock_guard lock(arena.mutex);
  std::vector<char *> &blocks = arena.vacant[size];
  if (blocks.empty() && !arena.grow(size))
    return nullptr;
  char *block = blocks.back();
  blocks.pop_back();
  arena.kept -= size >= RegionSize ? size : 0;
  return block;
}

void release(void *block) {
  Arena &arena = Arena::get();
  const std::lock_guard lock(arena.mutex);
  const auto region = arena.regionAround(block);
  if (region == arena.regions.end() || region->second.blockSize == 0)
    return;
  const auto [size, blockSize] = region->second;
  if (blockSize >= RegionSize && arena.kept + blockSize > MostKept) {
    munmap(const_cast<char *>(region->first), size);
    arena.regions.erase(region);
    return;
  }
  arena.kept += blockSize >= RegionSize ? blockSize : 0;
  arena.vacant[blockSize].push_back(static_cast<char *>(block));
}

void adopt(std::string_view range) {
  const std::lock_guard lock(Arena::get().mutex);
  Arena::get().regions[range.data()] = {range.size(), 0};
}

void disown(std::string_view range) {
  const std::lock_guard lock(Arena::get().mutex);
  Arena::get().regions.erase(range.data());
}

std::string_view ownedAround(const void *address) {
  Arena &arena = Arena::get();
  const std::lock_guard lock(arena.mutex);
  const auto region = arena.regionAround(address);
  return region == arena.regions.end() ? std::string_view()
                                       : std::string_view(region->first, region->second.size);
}

// On `cpu`, a kernel's malloc is the C library's, which serves many cores better.

extern "C" void *__ompc_vgpu_allocate(uint64_t bytes) {
  if (Team::current->launch->grid.isSolo)
    return std::malloc(bytes);
  char *block = allocate(bytes);
  return block ? std::memset(block, Poison, bytes) : nullptr;
}

extern "C" void __ompc_vgpu_free(void *memory) {
  Team::current->launch->grid.isSolo ? std::free(memory) : release(memory);
}

} // namespace ompc::vgpu
