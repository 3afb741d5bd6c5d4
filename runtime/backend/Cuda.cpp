// The back end of NVIDIA's GPUs, on the driver API. The simulator offers the same API.
#include "abi/NvidiaImage.h"
#include "backend/Gpu.h"
#include "support/Format.h"
#include "support/Report.h"

#include <cxxabi.h>
#include <dlfcn.h>

namespace ompc {
namespace {

using cuda::Result;

/// The driver ends in an exit handler of its own, before those that the program registered earlier.
/// A handler that is registered now runs before the driver's, and can have those run first.
void endAfterExitHandlers() {
  const abi::Executable *program = executable();
  // The handle is null in a program that is no PIE, where it would mean the driver's handler too.
  if (program && program->handle && *program->handle)
    std::atexit([] { __cxxabiv1::__cxa_finalize(*executable()->handle); });
}

class Cuda final : public Gpu {
public:
  Cuda(std::shared_ptr<Driver> driver, int ordinal) : Gpu(std::move(driver), ordinal, 512 << 10) {
    using enum cuda::DeviceAttribute;
    capability = 10 * attribute(CapabilityMajor) + attribute(CapabilityMinor);
    threadsPerProcessor = attribute(MaxThreadsPerMultiprocessor);
    capacity = {Capacity::Kind::Gpu, uint32_t(attribute(Multiprocessors)),
                uint32_t(attribute(WarpSize)), attribute(PageableMemoryAccess) != 0};
  }

  unsigned suitability(const abi::Image &image) override {
    const unsigned wanted = abi::capabilityOf(image.device);
    // Code for sm_90a is better than code for sm_90, and runs on no later GPU.
    const bool isSpecific = std::string_view(image.device).ends_with('a');
    if (wanted && (isSpecific ? wanted == capability : wanted <= capability))
      return 2 * wanted + isSpecific;
    // A simulated GPU was asked for, so an image that it cannot run is an error at the load.
    return wanted && isSimulating();
  }

  std::string description() override {
    return format("{} (sm_{})", driver->nameOf(ordinal), capability);
  }

  std::optional<ForeignRuntime> foreignRuntime() override {
    Driver::Handle stream = foreignStream();
    return ForeignRuntime{2, 11, "cuda_driver", "nvidia", ordinal, context, stream};
  }

private:
  Result trySelect() override {
    std::call_once(started, [&] {
      check(driver->call("cuDevicePrimaryCtxRetain", &context, ordinal), "start the GPU");
      endAfterExitHandlers();
    });
    return setCurrent(context);
  }

  Result startRows(const Rows &rows, Direction direction, Driver::Handle stream) override {
    using cuda::Copy2D;
    Copy2D copy{{.memory = Copy2D::Host, .host = rows.host, .pitch = rows.bytes},
                {.memory = Copy2D::Device, .device = rows.device, .pitch = rows.pitch},
                rows.bytes,
                rows.count};
    if (direction == Direction::FromDevice)
      std::swap(copy.from, copy.to);
    return driver->call("cuMemcpy2DAsync_v2", &copy, stream);
  }

  Driver::Handle loadModule(const abi::Image &image) override {
    char log[4096] = "";
    cuda::JitOption options[] = {cuda::JitOption::ErrorLogBuffer,
                                 cuda::JitOption::ErrorLogBufferSize};
    Driver::Handle module;
    const auto load = [&](const char *bytes) {
      void *values[] = {log, reinterpret_cast<void *>(sizeof log)};
      return driver->call("cuModuleLoadDataEx", &module, bytes, 2U, +options, +values);
    };
    Result result = load(image.bytes);
    if (result != Result::Success && abi::isCubin(image.bytes))
      result = load(abi::ptxIn(image.bytes));
    if (result != Result::Success && !abi::isCubin(image.bytes) &&
        std::strstr(image.bytes, " __nv_"))
      throw Failure{
          "the program's maths functions were linked without CUDA's libdevice, so only "
          "the simulator can run them; link it again where the CUDA toolkit is installed"};
    if (const std::string_view said = log; result != Result::Success)
      throw Failure{format("the driver could not load the code for {}: {}{}{}", image.device,
                           driver->describe(result), said.empty() ? "" : "\n",
                           said.substr(0, said.find_last_not_of('\n') + 1))};
    return module;
  }

  std::string symbolFor(const std::string &name) const override { return abi::ptxName(name); }

  /// The driver fixes the heap's size at the first launch that uses it, and its default of 8 MiB
  /// is too little for the arrays of all resident teams.
  uint64_t heapBytes(uint64_t wanted) override {
    const std::lock_guard lock(limits);
    if (heap)
      return heap;
    select();
    uint64_t bytes = chooseHeapBytes(wanted);
    while (driver->setLimit(cuda::Limit::MallocHeapSize, bytes) == Result::OutOfMemory)
      bytes /= 2;
    check(driver->call("cuCtxGetLimit", &heap, cuda::Limit::MallocHeapSize), "size the heap");
    return heap;
  }

  void prepare(const Kernel &kernel, const Grid &grid) override {
    if (kernel.frameBytes > largestStack)
      throw stackFailure(kernel.frameBytes);
    // The driver provides for a fixed frame by itself.
    if (kernel.hasOpenStack)
      provideStack(kernel.frameBytes + grid.stackBytes, grid.stackHint);
    if (kernel.usesHeap)
      heapBytes(0);
  }

  Result (*const setCurrent)(Driver::Handle) =
      reinterpret_cast<Result (*)(Driver::Handle)>(driver->find("cuCtxSetCurrent"));
  unsigned capability;
  std::once_flag started;
  Driver::Handle context = nullptr;
  size_t heap = 0;
};

} // namespace

bool isSimulating() {
  const char *setting = std::getenv("OMPC_SIMULATE");
  return toolNeedsSimulator || (setting && *setting && std::string_view(setting) != "0");
}

static std::shared_ptr<Driver> openDriver(unsigned capability, bool needsUnifiedMemory) {
  const std::string file = isSimulating() ? besideRuntime(SimulatorFile) : "libcuda.so.1";
  void *library = dlopen(file.c_str(), RTLD_NOW);
  if (!library)
    throw NoDevices{format("NVIDIA's driver cannot be loaded: {}", dlerror()), false};
  const auto driver = std::make_shared<Driver>(library, false);
  if (isSimulating())
    driver->call("ompcSimulatorPrepare", capability, needsUnifiedMemory);
  return driver;
}

void startCuda(unsigned capability) try {
  openDriver(capability, false)->start();
} catch (...) { // The first use of a device meets the same failure, and has a place to report it.
}

Backends cudaDevices(unsigned capability, bool needsUnifiedMemory) {
  const std::shared_ptr<Driver> driver = openDriver(capability, needsUnifiedMemory);
  const int count = driver->start();
  endAfterExitHandlers();
  Backends devices;
  for (int ordinal = 0; ordinal < count; ++ordinal)
    devices.push_back(std::make_unique<Cuda>(driver, ordinal));
  return devices;
}

} // namespace ompc
