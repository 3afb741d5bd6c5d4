// All that the host runtime asks of a device. A back end knows nothing of maps or of directives.
#pragma once

#include "abi/LaunchShape.h"
#include "abi/Program.h"
#include "support/Traps.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace ompc {

/// Thrown when a device cannot do what was asked. Whoever catches it knows the directive.
struct Failure {
  std::string reason;
};

enum class Direction { ToDevice, FromDevice, Within };

using abi::Capacity;

/// Rows of equal length that lie packed on the host, and evenly spaced on the device.
struct Rows {
  char *host, *device;
  size_t bytes, count = 1, pitch = 0;
};

struct Kernel {
  void *handle;
  /// The environment on a hosted device, where it can be read in place.
  const abi::KernelEnvironment *environment;
  /// What it was built for.
  Capacity::Kind kind = Capacity::Kind::Gpu;
  bool isGeneric = false;
  /// What a GPU's image says that it needs. abi/Program.h explains each.
  bool prints = false, usesLog = false, usesHeap = false, hasOpenStack = false;
  bool takesArgumentBuffer = false;
  uint32_t maxThreads = abi::MaxTeamSize + abi::MaxWarpSize;
  uint64_t frameBytes = 0;
};

struct Grid {
  uint32_t teams, threads;
  /// What each thread is known to take of its stack, beyond the kernel's fixed frame.
  uint64_t stackBytes;
  const Traps *traps;
  /// What it may take beyond that. This is granted if it can be, and never fails a launch.
  uint64_t stackHint = 0;
};

/// An image that a device has loaded.
class Module {
public:
  virtual ~Module() = default;
  /// Null if the image has none of this name.
  virtual char *variable(const std::string &name) = 0;
  virtual Kernel kernel(const std::string &name) = 0;
  /// Returns when the kernel has ended. Each argument is one word.
  virtual void launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) = 0;
  /// How many teams of this size one multiprocessor holds at a time. It is 0 on a hosted device.
  virtual uint32_t residentTeams(const Kernel &, uint32_t /*threads*/) { return 0; }
  /// The size of the heap, which is made at least `wanted` if that can still be done.
  virtual uint64_t heapBytes(uint64_t /*wanted*/) { return UINT64_MAX; }
};

/// A device as its own driver knows it, for the libraries that a program uses beside OpenMP. The
/// numbers and names are those of OpenMP's additional definitions.
struct ForeignRuntime {
  int id, vendor;
  const char *name, *vendorName;
  /// CUdevice, CUcontext and CUstream, or HIP's.
  int device;
  void *context, *stream;
};

class Backend {
public:
  /// Of what `allocate` returns.
  static constexpr size_t Alignment = 256;
  static constexpr size_t aligned(size_t bytes) { return (bytes + Alignment - 1) & -Alignment; }

  virtual ~Backend() = default;
  /// 0 for an image that the device cannot run, and otherwise more for a better one.
  virtual unsigned suitability(const abi::Image &image) = 0;
  /// What a GPU is called, and why no image has suited it if the driver has said so.
  virtual std::string description() { return ""; }
  virtual std::unique_ptr<Module> load(const abi::Image &image) = 0;

  /// Null if there is no room.
  virtual char *allocate(size_t bytes) = 0;
  /// The same, but the host can access it too.
  virtual char *allocateShared(size_t bytes) { return allocate(bytes); }
  virtual void release(char *memory, size_t bytes) = 0;
  virtual void copy(void *to, const void *from, size_t bytes, Direction direction) = 0;
  /// A GPU takes them all with one wait.
  virtual void copyRows(std::span<const Rows> all, Direction direction) {
    for (const Rows &rows : all) {
      for (size_t row = 0; row < rows.count; ++row) {
        char *host = rows.host + row * rows.bytes, *device = rows.device + row * rows.pitch;
        direction == Direction::ToDevice ? copy(device, host, rows.bytes, direction)
                                         : copy(host, device, rows.bytes, direction);
      }
    }
  }
  /// Makes memory that has no value yet show that, if the device is there to find such mistakes.
  virtual void poison(char * /*memory*/, size_t /*bytes*/) {}
  /// Whether the address is the device's own, where it shares the host's address space.
  virtual bool owns(const void * /*address*/) const { return false; }
  /// What a launch of the kernel is to be shaped for.
  virtual Capacity capacityFor(const Kernel & /*kernel*/) const { return capacity; }
  /// Nothing, if the device has no driver.
  virtual std::optional<ForeignRuntime> foreignRuntime() { return std::nullopt; }
  /// Waits for the work that any thread has put on the foreign runtime's stream.
  virtual void wait() {}

  Capacity capacity;
  /// The ticks in a second of the device's clock, where the device runtime needs them.
  uint64_t clockFrequency = 0;
};

using Backends = std::vector<std::unique_ptr<Backend>>;

/// Thrown when a driver offers no device.
struct NoDevices {
  std::string reason;
  /// Otherwise the machine simply has no such driver, or no such GPU.
  bool isFault;
};

// Each gives the devices of its family. A driver is started only by these calls.
Backends hostedDevices(Capacity::Kind kind);
/// Keeps a forked child from inheriting the lock of their memory.
void prepareHostedForFork();
Backends cudaDevices(unsigned capability, bool needsUnifiedMemory);
Backends hipDevices();
// A driver that registers its end before the main program's constructors run ends after the
// program's destructors. HIP does so as it is loaded, and NVIDIA's only as it is started.
void loadHip();
void startCuda(unsigned capability);

/// Null if the main program has no kernels of its own.
const abi::Executable *executable();

/// Whether the simulator takes the place of NVIDIA's driver: by OMPC_SIMULATE, or for a tool.
bool isSimulating();
inline bool toolNeedsSimulator = false;
constexpr const char *SimulatorFile = "simulator/libcuda.so.1";

} // namespace ompc
