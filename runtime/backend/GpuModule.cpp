// An image on a GPU: its kernels, its variables, and the log through which it prints.
#include "backend/GpuModule.h"

#include "support/Print.h"
#include "support/Report.h"

#include <cstring>

namespace ompc {

using cuda::Result;

GpuModule::GpuModule(Gpu &gpu, const abi::Image &image)
    : gpu(gpu), driver(*gpu.driver), handle(gpu.loadModule(image)),
      hasDynamicStack(image.hasDynamicStack),
      usesHeap(memmem(image.bytes, image.size, "malloc", std::strlen("malloc"))) {
  setLateValues();
  if (char *state = variable("__ompc_print")) {
    constexpr unsigned Mapped = 2;
    void *memory;
    gpu.check(driver.allocateOnHost(&memory, sizeof *log, Mapped), "allocate printf's log");
    const abi::PrintState start{log = new (memory) abi::PrintLog()};
    gpu.copy(state, &start, sizeof start, Direction::ToDevice);
  }
}

GpuModule::~GpuModule() {
  try {
    gpu.select();
    driver.unload(handle);
    if (log)
      driver.releaseOnHost(log);
  } catch (const Failure &) { // The driver has ended, and has freed both.
  }
}

void GpuModule::setLateValues() {
  abi::LateValue late;
  for (const char *next = variable(abi::LateValues); next; next += sizeof late) {
    gpu.copy(&late, next, sizeof late, Direction::FromDevice);
    if (!late.variable)
      return;
    gpu.copy(late.variable, late.value, late.bytes, Direction::Within);
  }
}

char *GpuModule::variable(const std::string &name) {
  gpu.select();
  char *address = nullptr;
  size_t bytes;
  const Result result = driver.findVariable(&address, &bytes, handle, gpu.symbolFor(name).c_str());
  return result == Result::Success ? address : nullptr;
}

Kernel GpuModule::kernel(const std::string &name) {
  const char *environment = variable(name + "_kernel_environment");
  if (!environment)
    throw Failure{"the program's image lacks this kernel"};
  abi::Configuration configuration;
  gpu.copy(&configuration, environment, sizeof configuration, Direction::FromDevice);
  Kernel kernel{.isGeneric = configuration.executionMode == abi::Generic};
  gpu.check(driver.findKernel(&kernel.handle, handle, name.c_str()), "find the kernel");
  const auto attribute = [&](cuda::FunctionAttribute which) {
    int value = 0;
    gpu.check(driver.kernelAttribute(&value, which, kernel.handle), "describe the kernel");
    return value;
  };
  kernel.maxThreads = attribute(cuda::FunctionAttribute::MaxThreadsPerBlock);
  kernel.frameBytes = attribute(cuda::FunctionAttribute::LocalBytes);
  return kernel;
}

void GpuModule::launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) {
  gpu.select();
  gpu.provideStack(kernel.frameBytes + grid.stackBytes, hasDynamicStack);
  if (usesHeap)
    gpu.heapBytes(0);
  std::vector<void *> places;
  for (void *&argument : arguments)
    places.push_back(&argument);
  gpu.check(driver.launch(kernel.handle, grid.teams, 1, 1, grid.threads, 1, 1, 0, OwnStream,
                          places.data(), nullptr),
            "launch the kernel");
  const Result ended = driver.wait(OwnStream);
  printLog();
  gpu.check(ended, "finish this kernel");
}

void GpuModule::printLog() {
  if (!log)
    return;
  const std::lock_guard lock(logMutex);
  for (;;) {
    char *record = log->records + log->consumed % log->Capacity;
    const uint64_t head = __atomic_load_n(reinterpret_cast<uint64_t *>(record), __ATOMIC_ACQUIRE);
    if (head == 0)
      break;
    const char *format = record + sizeof head;
    const void *arguments = format + std::strlen(format) + 1;
    const std::string text = formatPrint(format, arguments, Strings::InPlace);
    std::fwrite(text.data(), 1, text.size(), head & log->ToStandardError ? stderr : stdout);
    const uint64_t size = head & ~log->ToStandardError;
    std::memset(record, 0, size);
    __atomic_store_n(&log->consumed, log->consumed + size, __ATOMIC_RELEASE);
  }
  if (__atomic_exchange_n(&log->overflowed, 0, __ATOMIC_RELAXED))
    warn("ompc: warning: a kernel printed more than the GPU's log holds; the rest is lost");
}

} // namespace ompc
