// What the CUDA and HIP back ends have in common. HIP's module API follows CUDA's driver API, down
// to the numbers of the errors and attributes that are used here.
#pragma once

#include "abi/Cuda.h"
#include "backend/Backend.h"

#include <map>
#include <mutex>
#include <optional>
#include <span>

namespace ompc {

/// A driver's library, with the entries that both drivers have.
class Driver {
public:
  using Result = cuda::Result;
  using Handle = void *;

  /// Opens the first of `files` that there is. `hip` says how the entries are named.
  static std::shared_ptr<Driver> open(std::span<const char *const> files, bool hip);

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
  Result (*setLimit)(cuda::Limit limit, size_t value);
  Result (*launch)(Handle kernel, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned sharedBytes, Handle stream, void **arguments, void **extra);
  Result (*wait)(Handle stream);

private:
  void *library = nullptr;
};

/// CU_STREAM_PER_THREAD, and hipStreamPerThread.
inline const Driver::Handle OwnStream = reinterpret_cast<Driver::Handle>(2);

class Gpu : public Backend {
public:
  std::unique_ptr<Module> load(const abi::Image &image) final;
  char *allocate(size_t bytes) final;
  char *allocateShared(size_t bytes) final;
  void release(char *memory, size_t bytes) final;
  void copy(void *to, const void *from, size_t bytes, Direction direction) final;
  void wait() final;

  /// Makes this the device of the calling thread.
  virtual void select() = 0;
  virtual Driver::Handle loadModule(const abi::Image &image) = 0;
  virtual std::string symbolFor(const std::string &name) const { return name; }
  virtual uint64_t heapBytes(uint64_t wanted) = 0;

  /// Throws unless the driver has succeeded in `deed`.
  void check(Driver::Result result, std::string_view deed) const;
  /// Lets each thread have at least this much stack, and plenty more if `isDynamic`.
  void provideStack(uint64_t bytes, bool isDynamic);

  const std::shared_ptr<Driver> driver;

protected:
  Gpu(std::shared_ptr<Driver> driver, int ordinal, uint64_t largestStack)
      : driver(std::move(driver)), ordinal(ordinal), largestStack(largestStack) {}

  virtual std::string describe(Driver::Result result) const = 0;
  int attribute(auto which) const {
    int value = 0;
    check(driver->deviceAttribute(&value, int(which), ordinal), "describe the GPU");
    return value;
  }
  uint64_t totalMemory();

  const int ordinal;
  std::mutex mutex;

private:
  static constexpr uint64_t SmallestMargin = 1 << 10;
  const uint64_t largestStack;
  uint64_t stackLimit = 0;
  /// Small blocks are kept, for a driver takes long to free one, and waits for all kernels first.
  std::multimap<size_t, char *> spareBlocks;
};

/// A count of bytes from the environment.
std::optional<uint64_t> sizeSetting(const char *name);

} // namespace ompc
