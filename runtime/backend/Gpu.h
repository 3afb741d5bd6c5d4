// What the CUDA and HIP back ends have in common. HIP's module API follows CUDA's driver API, down
// to the numbers of the errors and attributes that are used here.
#pragma once

#include "abi/Cuda.h"
#include "backend/Backend.h"
#include "backend/GpuLog.h"
#include "backend/Pool.h"

#include <mutex>
#include <optional>

namespace ompc {

/// A driver's library, with the entries that both drivers have.
class Driver {
public:
  using Result = cuda::Result;
  using Handle = void *;

  /// Binds the entries of an open library. `isHip` says how they are named.
  Driver(void *library, bool isHip);

  /// Starts the driver and counts its GPUs, or throws NoDevices.
  int start() const;
  std::string describe(Result result) const;
  std::string nameOf(int device) const;
  void *find(const char *name) const;
  /// Calls an entry that only one of the drivers has.
  template <class Returned = Result> Returned call(const char *name, auto... arguments) const {
    return reinterpret_cast<Returned (*)(decltype(arguments)...)>(find(name))(arguments...);
  }

  Result (*init)(unsigned flags);
  Result (*deviceCount)(int *count);
  Result (*deviceAttribute)(int *value, int attribute, int device);
  Result (*memoryInfo)(size_t *available, size_t *total);
  Result (*allocate)(char **memory, size_t bytes);
  Result (*allocateManaged)(char **memory, size_t bytes, unsigned flags);
  Result (*release)(char *memory);
  Result (*allocateOnHost)(void **memory, size_t bytes, unsigned flags);
  Result (*releaseOnHost)(void *memory);
  /// By Direction.
  Result (*copy[3])(void *to, const void *from, size_t bytes, Handle stream);
  Result (*unload)(Handle module);
  Result (*findKernel)(Handle *kernel, Handle module, const char *name);
  Result (*findVariable)(char **address, size_t *bytes, Handle module, const char *name);
  Result (*kernelAttribute)(int *value, cuda::FunctionAttribute attribute, Handle kernel);
  Result (*occupancy)(int *teams, Handle kernel, int threads, size_t sharedBytes);
  Result (*setLimit)(cuda::Limit limit, size_t value);
  Result (*launch)(Handle kernel, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned sharedBytes, Handle stream, void **arguments, void **extra);
  Result (*createStream)(Handle *stream, unsigned flags);
  Result (*wait)(Handle stream);

private:
  void *const library;
  const bool isHip;
};

class Gpu : public Backend {
public:
  std::unique_ptr<Module> load(const abi::Image &image) final;
  char *allocate(size_t bytes) final;
  char *allocateShared(size_t bytes) final;
  void release(char *memory, size_t bytes) final;
  void copy(void *to, const void *from, size_t bytes, Direction direction) final;
  void copyRows(std::span<const Rows> all, Direction direction) final;
  void wait() final;

  /// Makes this the device of the calling thread.
  void select() { check(trySelect(), "select the GPU"); }
  virtual Driver::Handle loadModule(const abi::Image &image) = 0;
  virtual std::string symbolFor(const std::string &name) const { return name; }
  virtual uint64_t heapBytes(uint64_t wanted) = 0;
  /// The heap, if it is ompc's own and not the driver's.
  virtual char *heapAddress() { return nullptr; }
  /// Provides the stacks and the heap that a launch needs, or says why it cannot be made.
  virtual void prepare(const Kernel &kernel, const Grid &grid) = 0;
  /// Waits for a kernel to end, or to say in its log that it has stopped.
  virtual Driver::Result await(Driver::Handle stream, const GpuLog *) {
    return driver->wait(stream);
  }

  /// Throws unless the driver has succeeded in `deed`.
  void check(Driver::Result result, std::string_view deed) const;
  /// Why threads with this much stack cannot be run.
  Failure stackFailure(uint64_t bytes) const;

  /// A stream that its holder has to itself, so that the work of host threads may overlap. The
  /// drivers have one for each thread, but HIP crashes if that thread outlives it.
  class Stream {
  public:
    explicit Stream(Gpu &gpu);
    Stream(const Stream &) = delete;
    ~Stream();
    Driver::Handle handle = nullptr;

  private:
    Gpu &gpu;
  };

  const std::shared_ptr<Driver> driver;
  /// The most that a thread can have in a kernel whose stack is open.
  const uint64_t largestStack;

protected:
  Gpu(std::shared_ptr<Driver> driver, int ordinal, uint64_t largestStack)
      : driver(std::move(driver)), largestStack(largestStack), ordinal(ordinal) {}

  /// Gives Deinitialized once the driver has ended.
  virtual Driver::Result trySelect() = 0;
  virtual Driver::Result startRows(const Rows &rows, Direction direction,
                                   Driver::Handle stream) = 0;
  int attribute(auto which) const {
    int value = 0;
    check(driver->deviceAttribute(&value, int(which), ordinal), "describe the GPU");
    return value;
  }
  struct MemorySize {
    size_t available, total;
  };
  MemorySize memorySize();
  uint64_t residentThreads() const { return capacity.processors * threadsPerProcessor; }
  /// LIBOMPTARGET_HEAP_SIZE, or else a share of the GPU's memory and at least `wanted`.
  uint64_t chooseHeapBytes(uint64_t wanted);
  /// Lets each thread have `needed` bytes of stack and a margin, and `hint` more if there is room.
  void provideStack(uint64_t needed, uint64_t hint);
  /// The stream that interop objects give to other libraries.
  Driver::Handle foreignStream();

  const int ordinal;
  uint64_t threadsPerProcessor = 2048;
  /// For the sizes of the stack and the heap.
  std::mutex limits;

private:
  char *allocateFromDriver(size_t bytes);

  uint64_t stackLimit = 0;

  std::mutex spares;
  Pool pool;
  std::vector<Driver::Handle> spareStreams;
  Driver::Handle foreign = nullptr;
};

} // namespace ompc
