// An image on a GPU: its kernels, its variables, and the log through which it prints.
#include "backend/GpuModule.h"

#include "support/Format.h"

namespace ompc {

using cuda::Result;

GpuModule::GpuModule(Gpu &gpu, const abi::Image &image)
    : gpu(gpu), driver(*gpu.driver), handle(gpu.loadModule(image)) {
  setLateValues();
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

void GpuModule::connectLog() {
  constexpr unsigned Mapped = 2;
  void *memory;
  gpu.check(driver.allocateOnHost(&memory, sizeof(abi::PrintLog), Mapped), "allocate printf's log");
  const abi::PrintState start{&log.emplace(memory).ring};
  gpu.copy(variable(abi::LogVariable), &start, sizeof start, Direction::ToDevice);
}

void GpuModule::connectHeap() {
  if (char *place = variable(abi::HeapVariable)) {
    char *heap = gpu.heapAddress();
    gpu.copy(place, &heap, sizeof heap, Direction::ToDevice);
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
  const auto needs = [&](std::string_view need) { return variable(abi::needOf(name, need)); };
  kernel.prints = needs(abi::PrintNeed);
  kernel.usesLog = needs(abi::LogNeed);
  kernel.usesHeap = needs(abi::HeapNeed);
  kernel.hasOpenStack = needs(abi::StackNeed);
  kernel.takesArgumentBuffer = needs(abi::ArgumentBufferNeed);
  if (kernel.usesLog && !log)
    connectLog();
  if (kernel.usesHeap)
    connectHeap();
  return kernel;
}

uint32_t GpuModule::residentTeams(const Kernel &kernel, uint32_t threads) {
  int teams = 0;
  gpu.select();
  gpu.check(driver.occupancy(&teams, kernel.handle, threads, 0), "describe the kernel");
  return teams;
}

void GpuModule::launch(const Kernel &kernel, const Grid &grid, std::vector<void *> &arguments) {
  gpu.select();
  gpu.prepare(kernel, grid);
  if (!kernel.takesArgumentBuffer)
    return run(kernel, grid, arguments);
  const size_t bytes = std::span(arguments).size_bytes();
  void *buffer = gpu.allocate(bytes);
  if (!buffer)
    throw Failure{"the device has no room for this kernel's arguments"};
  gpu.copy(buffer, arguments.data(), bytes, Direction::ToDevice);
  run(kernel, grid, {&buffer, 1});
  gpu.release(static_cast<char *>(buffer), bytes);
}

/// Throws if the kernel has said in its log that it went wrong.
static void checkLog(const GpuLog &log, uint64_t largestStack) {
  if (log.stop() == abi::PrintLog::Trapped)
    throw Failure{"a thread of this kernel has aborted"};
  if (log.stop() == abi::PrintLog::OutOfStack)
    throw Failure{format("a thread of this kernel overflows its stack, which can have at most {} "
                         "bytes; make its calls less deep, or take their arrays from 'malloc'",
                         largestStack)};
  if (log.ring.overflowed)
    throw Failure{
        "one call of 'printf' in this kernel has more than 1 MiB of text; print it in parts"};
}

void GpuModule::run(const Kernel &kernel, const Grid &grid, std::span<void *> arguments) {
  std::vector<void *> places;
  for (void *&argument : arguments)
    places.push_back(&argument);
  const Gpu::Stream stream(gpu);
  const std::jthread printer = kernel.prints ? log->keepPrinting() : std::jthread();
  const Result started = driver.launch(kernel.handle, grid.teams, 1, 1, grid.threads, 1, 1, 0,
                                       stream.handle, places.data(), nullptr);
  constexpr uint64_t UsualStack = 1 << 10;
  if (started == Result::OutOfMemory && kernel.frameBytes > UsualStack)
    throw gpu.stackFailure(kernel.frameBytes);
  gpu.check(started, "launch the kernel");
  const Result ended = gpu.await(stream.handle, kernel.usesLog ? &*log : nullptr);
  if (kernel.usesLog) {
    log->print(/*kernelFailed=*/ended != Result::Success || log->stop());
    checkLog(*log, gpu.largestStack);
  }
  gpu.check(ended, "finish this kernel");
}

} // namespace ompc
