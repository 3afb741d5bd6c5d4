// A device as the host runtime knows it: its back end, its loaded images, and its data environment.
#pragma once

#include "backend/Backend.h"

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <unordered_map>

namespace ompc {

/// Some file requires unified_shared_memory, so kernels use the host's data in place.
inline std::atomic<bool> hasUnifiedMemory = false;

/// What a back end has allocated.
struct Storage {
  char *memory = nullptr;
  size_t bytes = 0;
};

/// Host memory that has a copy on a device.
struct Mapping {
  /// The count of a `declare target` variable, and of what omp_target_associate_ptr has paired.
  static constexpr uint64_t Permanent = UINT64_MAX;

  bool isPermanent() const { return references == Permanent; }
  char *end() const { return host + size; }
  char *translate(const void *address) const {
    return device + (static_cast<const char *>(address) - host);
  }

  char *host = nullptr, *device = nullptr;
  int64_t size = 0;
  /// The pointer or array that the section was taken from; it may lie before the section.
  const char *base = nullptr;
  uint64_t references = 0;
  /// The list item and the construct that made the mapping.
  const char *name = nullptr;
  const abi::Ident *place = nullptr;
  Storage storage;
  /// The host address of each attached pointer in it, and the value that it has on the device.
  std::map<char *, char *> attached;
  /// The directives that made it, and that last changed its count.
  uint64_t madeBy = 0, countedBy = 0;
  /// A directive is copying it without the device's mutex, and any other that names it must wait.
  bool isInTransit = false;
};

/// A kernel that is ready to be launched. It keeps its image loaded.
struct LoadedKernel {
  std::shared_ptr<Module> module;
  Kernel kernel;
  /// Its version for arguments that lead to different data. The handle is null if it has none.
  Kernel distinct{};
  /// Those of the variables that it must map, though its construct does not name them.
  std::vector<const abi::OffloadEntry *> implicitEntries;
};

class Device {
public:
  using Kind = Capacity::Kind;

  Device(int number, std::unique_ptr<Backend> backend)
      : number(number), kind(backend->capacity.kind), backend(std::move(backend)) {}

  // All of these need the mutex.

  /// Loads the best of the program's images, if any suits, and enters its variables.
  void load(const abi::Program &program, int deviceCount);
  void unload(const abi::Program &program);
  /// Null if the kernel's program has no image for this device.
  const LoadedKernel *kernelFor(const void *region);

  Mapping *mappingOf(const void *host);
  /// The first mapping that shares a byte with the range, or that an empty range lies in.
  Mapping *overlapping(const char *host, int64_t size);
  /// A mapping that was taken from `base`, but starts after it (OpenMP 5.2, 5.8.6).
  Mapping *mappingFrom(const void *base);
  /// Where a host address is on the device, or null.
  char *find(const void *host) const;

  const int number;
  const Kind kind;
  const std::unique_ptr<Backend> backend;
  std::mutex mutex;
  /// The directives whose mappings are in transit, and the signal that one has ended.
  unsigned transits = 0;
  std::condition_variable_any transitEnded;
  std::map<const char *, Mapping> mappings;
  uint64_t directives = 0;
  /// The size of each block from omp_target_alloc.
  std::unordered_map<const void *, size_t> allocations;
  /// Buffers of cross-team reductions, kept for the next launch.
  std::vector<Storage> idleBuffers;
  /// The programs that it has looked at, and what it has loaded of each.
  std::map<const abi::Program *, std::shared_ptr<Module>> modules;

private:
  struct Region {
    const char *name;
    const abi::Program *program;
    LoadedKernel loaded;
  };
  std::unordered_map<const void *, Region> regions;
};

/// The image of `program` that suits `backend` best, or null.
const abi::Image *imageFor(Backend &backend, const abi::Program &program);

} // namespace ompc
