// Global memory: the device's allocations, and the parts of the host's memory that kernels reach.
#pragma once

#include "simulator/machine/Address.h"

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

namespace ompc::simulator {

class Memory {
public:
  /// Who gave an allocation out, and so may take it back.
  enum class Origin : uint8_t { None, Driver, Module, Heap, Pinned, Managed, Registered };

  explicit Memory(uint64_t capacity);
  ~Memory();

  /// Poisoned memory, or 0 if there is no room. `name` is for messages, and outlives the memory.
  Address allocate(uint64_t bytes, Origin origin, const char *name = nullptr);
  /// Returns false unless `address` is the start of a live allocation from `origin`.
  bool release(Address address, Origin origin);
  /// Lets kernels reach memory that stays the host's.
  bool admit(std::byte *start, uint64_t bytes);

  /// The simulator's copy of the allocation that a global address names. These take no lock.
  std::span<std::byte> globalAllocation(Address address) const {
    const Allocation &allocation = allocations[(address >> allocationShift) % allocationCount];
    return {allocation.start, allocation.bytes};
  }
  /// Null outside the allocation.
  std::byte *atGlobal(Address address) const {
    uint64_t offset = address % (uint64_t(1) << allocationShift);
    return offset < globalAllocation(address).size() ? &globalAllocation(address)[offset] : nullptr;
  }

  struct Extent {
    Address address = 0;
    std::span<std::byte> bytes;
    Origin origin = Origin::None;
  };
  /// The allocation around `address`, on the device or the host. It is empty if there is none.
  Extent around(Address address) const;
  /// Like `around`, but with unified memory all that the host may access in that way is found.
  std::span<std::byte> reachableOnHost(Address address, bool writing) const;
  /// Says where an address that cannot be accessed points.
  std::string describe(Address address) const;

  uint64_t available() const;
  /// What the driver keeps for itself, so that no allocation can have it.
  enum Reserve { ForStacks, ForHeap };
  /// Returns false if there is no room.
  bool setAside(Reserve purpose, uint64_t bytes);

  const uint64_t capacity;
  uint64_t heapLimit = 8 << 20;
  std::atomic<bool> unified = false;

private:
  struct Allocation {
    std::byte *start;
    uint64_t bytes;
    const char *name;
    Origin origin;
  };

  uint64_t room() const {
    return capacity - (used - heapUsed) - reserves[ForStacks] - reserves[ForHeap];
  }

  mutable std::mutex mutex;
  /// From calloc, so that the entries that are never used take no memory.
  std::unique_ptr<Allocation[], void (*)(void *)> allocations;
  uint64_t numbersUsed = 0;
  std::deque<uint64_t> releasedNumbers;
  std::map<Address, Allocation> onHost;
  uint64_t used = 0, heapUsed = 0, reserves[2] = {};
};

} // namespace ompc::simulator
