// Global memory: the device's allocations, and the parts of the host's memory that kernels reach.
#include "simulator/machine/Memory.h"

#include "simulator/ptx/Type.h"
#include "support/Format.h"

#include <cinttypes>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <unistd.h>
#include <utility>

namespace ompc::simulator {
namespace {

/// A released address stays wrong for this many later releases.
constexpr size_t quarantine = 1 << 16;

uint64_t numberOf(Address address) { return (address >> allocationShift) % allocationCount; }
Address addressOf(uint64_t number) { return startOf(Window::Global) | number << allocationShift; }

} // namespace

Memory::Memory(uint64_t capacity)
    : capacity(capacity),
      allocations(static_cast<Allocation *>(calloc(allocationCount, sizeof(Allocation))), free) {
  if (!allocations)
    throw std::bad_alloc();
}

Memory::~Memory() {
  for (uint64_t number = 1; number <= numbersUsed; number++)
    free(allocations[number].start);
  for (auto &[address, allocation] : onHost)
    if (allocation.origin != Origin::Registered)
      free(allocation.start);
}

Address Memory::allocate(uint64_t bytes, Origin origin, const char *name) {
  std::lock_guard lock(mutex);
  bool fromHeap = origin == Origin::Heap;
  bool recycles = releasedNumbers.size() > quarantine;
  // Poison touches every page, so the device's memory is also limited to half of the host's.
  static const uint64_t halfOfHost = sysconf(_SC_PHYS_PAGES) / 2 * getpagesize();
  if (bytes > halfOfHost - std::min(used, halfOfHost) ||
      (fromHeap ? roundUp(bytes, 16) + heapUsed > heapLimit : bytes > room()) ||
      (!recycles && numbersUsed + 1 == allocationCount))
    return 0;
  bool hosted = origin == Origin::Pinned || origin == Origin::Managed;
  uint64_t padded = roundUp(bytes + !bytes, hosted ? 256 : widestAccess);
  auto *start = static_cast<std::byte *>(aligned_alloc(hosted ? 256 : 16, padded));
  if (!start)
    return 0;
  memset(start, poison, padded);
  used += fromHeap ? roundUp(bytes, 16) : bytes;
  heapUsed += fromHeap ? roundUp(bytes, 16) : 0;
  if (hosted) {
    onHost[Address(start)] = {start, bytes, name, origin};
    return Address(start);
  }
  uint64_t number = recycles ? releasedNumbers.front() : ++numbersUsed;
  if (recycles)
    releasedNumbers.pop_front();
  allocations[number] = {start, bytes, name, origin};
  return addressOf(number);
}

bool Memory::release(Address address, Origin origin) {
  std::lock_guard lock(mutex);
  Allocation released;
  if (auto found = onHost.find(address); found != onHost.end() && found->second.origin == origin) {
    released = onHost.extract(found).mapped();
  } else if (uint64_t number = numberOf(address);
             address == addressOf(number) && allocations[number].origin == origin) {
    released = std::exchange(allocations[number], {});
    releasedNumbers.push_back(number);
  } else {
    return false;
  }
  if (origin != Origin::Registered) {
    free(released.start);
    used -= origin == Origin::Heap ? roundUp(released.bytes, 16) : released.bytes;
    heapUsed -= origin == Origin::Heap ? roundUp(released.bytes, 16) : 0;
  }
  return true;
}

bool Memory::admit(std::byte *start, uint64_t bytes) {
  std::lock_guard lock(mutex);
  return onHost.emplace(Address(start), Allocation{start, bytes, nullptr, Origin::Registered})
      .second;
}

uint64_t Memory::available() const {
  std::lock_guard lock(mutex);
  return room();
}

bool Memory::setAside(Reserve purpose, uint64_t bytes) {
  std::lock_guard lock(mutex);
  if (bytes > room() + reserves[purpose])
    return false;
  reserves[purpose] = bytes;
  return true;
}

Memory::Extent Memory::around(Address address) const {
  std::lock_guard lock(mutex);
  Address start = addressOf(numberOf(address));
  Allocation allocation = {};
  if (windowOf(address) == Window::Global)
    allocation = allocations[numberOf(address)];
  else if (auto after = onHost.upper_bound(address); after != onHost.begin())
    std::tie(start, allocation) = *std::prev(after);
  if (address - start >= allocation.bytes)
    return {};
  return {start, {allocation.start, allocation.bytes}, allocation.origin};
}

std::span<std::byte> Memory::reachableOnHost(Address address, bool writing) const {
  std::span<std::byte> known = around(address).bytes;
  if (!known.empty() || !unified)
    return known;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    Address start, end;
    char rights[3];
    if (sscanf(line.c_str(), "%" SCNx64 "-%" SCNx64 " %2s", &start, &end, rights) == 3 &&
        start <= address && address < end && rights[writing] != '-')
      return {reinterpret_cast<std::byte *>(start), end - start};
  }
  return {};
}

std::string Memory::describe(Address address) const {
  if (address < 1 << 16)
    return "through a null pointer";
  if (address >> 47 == 0)
    return unified ? "at an address that the host cannot access in this way either"
                   : "at an address that is not the device's, and may be the host's";
  std::lock_guard lock(mutex);
  uint64_t nearest = numberOf(address + (uint64_t(1) << (allocationShift - 1)));
  if (windowOf(address) != Window::Global || nearest == 0 || nearest > numbersUsed)
    return "through a wild pointer";
  const Allocation &allocation = allocations[nearest];
  if (allocation.origin == Origin::None)
    return "in memory that has been freed";
  return format("at offset {} of {}, which has {} bytes", int64_t(address - addressOf(nearest)),
                allocation.name ? format("'{}'", allocation.name) : "an allocation",
                allocation.bytes);
}

} // namespace ompc::simulator
