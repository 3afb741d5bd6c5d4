// An image on a GPU: its kernels, its variables, and the log through which it prints.
#include "backend/GpuModule.h"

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
    gpu.check(driver.allocateOnHost(&memory, sizeof(abi::PrintLog), Mapped),
              "allocate printf's log");
    const abi::PrintState start{&log.emplace(memory).ring};
    gpu.copy(state, &start, sizeof start, Direction::ToDevice);
  }
}

GpuModule::~GpuModule() {
  try {
    gpu.select();
    driver.unload(handle);
    if (log)
      driver.releaseOnHost(&log->ring);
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
  kernel.prints = variable(abi::needOf(name, abi::PrintNeed));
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
  const std::jthread printer = kernel.prints ? log->keepPrinting() : std::jthread();
  gpu.check(driver.launch(kernel.handle, grid.teams, 1, 1, grid.threads, 1, 1, 0, OwnStream,
                          places.data(), nullptr),
            "launch the kernel");
  const Result ended = driver.wait(OwnStream);
  if (log)
    log->print(/*kernelFailed=*/ended != Result::Success);
  gpu.check(ended, "finish this kernel");
  if (log && log->ring.overflowed)
    throw Failure{
        "one call of 'printf' in this kernel has more than 1 MiB of text; print it in parts"};
}

} // namespace ompc
