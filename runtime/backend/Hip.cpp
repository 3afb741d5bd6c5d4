// The back end of AMD's GPUs, on HIP's module API. The numbers are those of ROCm 6.3's headers.
#include "backend/Gpu.h"

namespace ompc {
namespace {

using cuda::Result;

enum class Attribute {
  Multiprocessors = 63,
  PageableMemoryAccess = 65,
  WarpSize = 87,
  WallClockRate = 10017
};

class Hip final : public Gpu {
public:
  Hip(std::shared_ptr<Driver> driver, int ordinal)
      : Gpu(std::move(driver), ordinal, (128 << 10) - 16) {
    using enum Attribute;
    capacity = {Capacity::Kind::Gpu, uint32_t(attribute(Multiprocessors)),
                uint32_t(attribute(WarpSize)), attribute(PageableMemoryAccess) != 0};
    clockFrequency = attribute(WallClockRate) * uint64_t(1000);
  }

  /// HIP gives a device's name only in a struct that changes with each release, so it is asked to
  /// try the image instead.
  unsigned suitability(const abi::Image &image) override {
    Driver::Handle module;
    if (!std::string_view(image.device).starts_with("gfx"))
      return 0;
    select();
    return driver->call("hipModuleLoadData", &module, image.bytes) == Result::Success &&
           driver->unload(module) == Result::Success;
  }

  std::optional<ForeignRuntime> foreignRuntime() override {
    select();
    return ForeignRuntime{5, 1, "hip", "amd", ordinal, nullptr, OwnStream};
  }

private:
  void select() override { check(driver->call("hipSetDevice", ordinal), "select the GPU"); }

  Driver::Handle loadModule(const abi::Image &image) override {
    Driver::Handle module;
    check(driver->call("hipModuleLoadData", &module, image.bytes), "load the program's code");
    return module;
  }

  uint64_t heapBytes(uint64_t) override { return abi::AmdHeapBytes; }

  std::string describe(Result result) const override {
    return driver->call<const char *>("hipGetErrorString", result);
  }
};

} // namespace

Backends hipDevices() {
  const auto driver = Driver::open(abi::HipLibraries, true);
  int count = 0;
  if (driver && driver->init(0) == Result::Success)
    driver->deviceCount(&count);
  Backends devices;
  for (int ordinal = 0; ordinal < count; ++ordinal)
    devices.push_back(std::make_unique<Hip>(driver, ordinal));
  return devices;
}

} // namespace ompc
