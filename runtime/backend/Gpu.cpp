// A GPU's driver, its memory and its stacks. Each host thread has its own stream, so their kernels
// and copies may overlap.
#include "backend/Gpu.h"

#include "backend/GpuModule.h"
#include "support/Format.h"

#include <charconv>
#include <cstring>
#include <dlfcn.h>

namespace ompc {

using cuda::Result;

std::shared_ptr<Driver> Driver::open(std::span<const char *const> files, bool hip) {
  const auto driver = std::make_shared<Driver>();
  for (const char *file : files)
    if (!driver->library)
      driver->library = dlopen(file, RTLD_NOW);
  if (!driver->library)
    return nullptr;
  const auto bind = [&]<class Entry>(Entry &entry, const char *inCuda, const char *inHip) {
    entry = reinterpret_cast<Entry>(driver->find(hip ? inHip : inCuda));
  };
  bind(driver->init, "cuInit", "hipInit");
  bind(driver->deviceCount, "cuDeviceGetCount", "hipGetDeviceCount");
  bind(driver->deviceAttribute, "cuDeviceGetAttribute", "hipDeviceGetAttribute");
  bind(driver->memoryInfo, "cuMemGetInfo_v2", "hipMemGetInfo");
  bind(driver->allocate, "cuMemAlloc_v2", "hipMalloc");
  bind(driver->allocateManaged, "cuMemAllocManaged", "hipMallocManaged");
  bind(driver->release, "cuMemFree_v2", "hipFree");
  bind(driver->allocateOnHost, "cuMemHostAlloc", "hipHostMalloc");
  bind(driver->releaseOnHost, "cuMemFreeHost", "hipHostFree");
  bind(driver->copy[0], "cuMemcpyHtoDAsync_v2", "hipMemcpyHtoDAsync");
  bind(driver->copy[1], "cuMemcpyDtoHAsync_v2", "hipMemcpyDtoHAsync");
  bind(driver->copy[2], "cuMemcpyDtoDAsync_v2", "hipMemcpyDtoDAsync");
  bind(driver->unload, "cuModuleUnload", "hipModuleUnload");
  bind(driver->findKernel, "cuModuleGetFunction", "hipModuleGetFunction");
  bind(driver->findVariable, "cuModuleGetGlobal_v2", "hipModuleGetGlobal");
  bind(driver->kernelAttribute, "cuFuncGetAttribute", "hipFuncGetAttribute");
  bind(driver->setLimit, "cuCtxSetLimit", "hipDeviceSetLimit");
  bind(driver->launch, "cuLaunchKernel", "hipModuleLaunchKernel");
  bind(driver->wait, "cuStreamSynchronize", "hipStreamSynchronize");
  return driver;
}

void *Driver::find(const char *name) const {
  if (void *entry = dlsym(library, name))
    return entry;
  throw Failure{format("the GPU's driver is too old: it lacks {}", name)};
}

std::optional<uint64_t> sizeSetting(const char *name) {
  const char *text = std::getenv(name);
  uint64_t bytes;
  if (!text || std::from_chars(text, text + std::strlen(text), bytes).ec != std::errc())
    return std::nullopt;
  return bytes;
}

void Gpu::check(Result result, std::string_view deed) const {
  if (result != Result::Success)
    throw Failure{format("the driver could not {}: {}", deed, describe(result))};
}

std::unique_ptr<Module> Gpu::load(const abi::Image &image) {
  select();
  return std::make_unique<GpuModule>(*this, image);
}

uint64_t Gpu::totalMemory() {
  size_t available, total;
  check(driver->memoryInfo(&available, &total), "measure the GPU's memory");
  return total;
}

char *Gpu::allocate(size_t bytes) {
  if (const std::lock_guard lock(mutex); auto spare = spareBlocks.extract(bytes))
    return spare.mapped();
  select();
  char *memory = nullptr;
  const Result result = driver->allocate(&memory, bytes);
  if (result != Result::OutOfMemory)
    check(result, "allocate memory");
  return result == Result::Success ? memory : nullptr;
}

char *Gpu::allocateShared(size_t bytes) {
  constexpr unsigned AttachGlobal = 1;
  select();
  char *memory;
  return driver->allocateManaged(&memory, bytes, AttachGlobal) == Result::Success ? memory
                                                                                  : nullptr;
}

void Gpu::release(char *memory, size_t bytes) {
  constexpr size_t LargestSpare = 8 << 10, MostSpares = 1024;
  if (const std::lock_guard lock(mutex); bytes <= LargestSpare && spareBlocks.size() < MostSpares) {
    spareBlocks.emplace(bytes, memory);
    return;
  }
  select();
  // The driver may have ended before the program's last destructor, and freed everything.
  if (const Result result = driver->release(memory); result != Result::Deinitialized)
    check(result, "free memory");
}

void Gpu::copy(void *to, const void *from, size_t bytes, Direction direction) {
  select();
  check(driver->copy[int(direction)](to, from, bytes, OwnStream), "copy memory");
  check(driver->wait(OwnStream), "copy memory");
}

void Gpu::wait() {
  select();
  check(driver->wait(OwnStream), "wait for the GPU");
}

void Gpu::provideStack(uint64_t bytes, bool isDynamic) {
  static const std::optional<uint64_t> setting = sizeSetting("LIBOMPTARGET_STACK_SIZE");
  if (!setting && !isDynamic)
    return; // The driver provides for a fixed frame by itself.
  const std::lock_guard lock(mutex);
  if (stackLimit && bytes + SmallestMargin <= stackLimit)
    return;
  const Failure tooLarge{format("each thread of this kernel needs {} bytes of stack, which is more "
                                "than the GPU can give; use a smaller private array or section",
                                bytes)};
  if (bytes > largestStack)
    throw tooLarge;
  // The driver sets this much aside for every thread that can be resident.
  const uint64_t generous =
      std::min<uint64_t>(totalMemory() / 8 / (capacity.processors * 2048), 64 << 10);
  uint64_t limit = std::min(setting ? std::max(*setting, bytes) : bytes + generous, largestStack);
  Result result = driver->setLimit(cuda::Limit::StackSize, limit);
  if (result == Result::OutOfMemory)
    result = driver->setLimit(cuda::Limit::StackSize,
                              limit = std::min(bytes + SmallestMargin, largestStack));
  if (result == Result::OutOfMemory)
    throw tooLarge;
  check(result, format("give each thread a stack of {} bytes", limit));
  stackLimit = std::max(limit, bytes + SmallestMargin);
}

} // namespace ompc
