// The back end of NVIDIA's GPUs, on the driver API. The simulator offers the same API.
#include "abi/NvidiaImage.h"
#include "backend/Gpu.h"
#include "support/Format.h"
#include "support/Report.h"

#include <array>
#include <dlfcn.h>

namespace ompc {
namespace {

using cuda::Result;

class Cuda final : public Gpu {
public:
  Cuda(std::shared_ptr<Driver> driver, int ordinal) : Gpu(std::move(driver), ordinal, 512 << 10) {
    using enum cuda::DeviceAttribute;
    capability = 10 * attribute(CapabilityMajor) + attribute(CapabilityMinor);
    capacity = {Capacity::Kind::Gpu, uint32_t(attribute(Multiprocessors)),
                uint32_t(attribute(WarpSize)), attribute(PageableMemoryAccess) != 0};
  }

  unsigned suitability(const abi::Image &image) override {
    const unsigned wanted = abi::capabilityOf(image.device);
    // A simulated GPU was asked for, so an image that it cannot run is an error at the load.
    return wanted <= capability ? wanted : unsigned(isSimulating());
  }

  std::optional<ForeignRuntime> foreignRuntime() override {
    select();
    return ForeignRuntime{2, 11, "cuda_driver", "nvidia", ordinal, context, OwnStream};
  }

private:
  void select() override {
    std::call_once(started, [&] {
      check(driver->call("cuDevicePrimaryCtxRetain", &context, ordinal), "start the GPU");
    });
    if (const Result result = setCurrent(context); result != Result::Deinitialized)
      check(result, "select the GPU");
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
                           describe(result), said.empty() ? "" : "\n",
                           said.substr(0, said.find_last_not_of('\n') + 1))};
    return module;
  }

  std::string symbolFor(const std::string &name) const override { return abi::ptxName(name); }

  /// The driver fixes the heap's size at the first launch that uses it, and its default of 8 MiB
  /// is too little for the arrays of all resident teams.
  uint64_t heapBytes(uint64_t wanted) override {
    const std::lock_guard lock(mutex);
    if (heap)
      return heap;
    select();
    uint64_t bytes =
        sizeSetting("LIBOMPTARGET_HEAP_SIZE")
            .value_or(std::max(wanted, std::min<uint64_t>(totalMemory() / 32, 1 << 30)));
    while (driver->setLimit(cuda::Limit::MallocHeapSize, bytes) == Result::OutOfMemory)
      bytes /= 2;
    check(driver->call("cuCtxGetLimit", &heap, cuda::Limit::MallocHeapSize), "size the heap");
    return heap;
  }

  std::string describe(Result result) const override {
    const char *text = nullptr;
    driver->call("cuGetErrorString", result, &text);
    return text ? text : format("error {}", int(result));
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

Backends cudaDevices(unsigned capability, bool needsUnifiedMemory) {
  const std::string file = isSimulating() ? besideRuntime(SimulatorFile) : "libcuda.so.1";
  const auto driver = Driver::open(std::array{file.c_str()}, false);
  if (isSimulating() && !driver)
    throw Failure{format("cannot start the simulator: {}", dlerror())};
  if (isSimulating())
    driver->call("ompcSimulatorPrepare", capability, needsUnifiedMemory);
  int count = 0;
  if (driver && driver->init(0) == Result::Success)
    driver->deviceCount(&count);
  if (isSimulating() && count == 0)
    throw Failure{"cannot start the simulator"};
  Backends devices;
  for (int ordinal = 0; ordinal < count; ++ordinal)
    devices.push_back(std::make_unique<Cuda>(driver, ordinal));
  return devices;
}

} // namespace ompc
