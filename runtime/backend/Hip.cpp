// The back end of AMD's GPUs, on HIP's module API. The numbers are those of ROCm 6.3's headers.
#include "abi/Arena.h"
#include "backend/Gpu.h"
#include "support/Format.h"

#include <atomic>
#include <cstring>
#include <dlfcn.h>

namespace ompc {
namespace {

using cuda::Result;

enum class Attribute {
  Multiprocessors = 63,
  PageableMemoryAccess = 65,
  WarpSize = 87,
  WallClockRate = 10017
};

/// Once HIP has ended, a call of it crashes.
std::atomic<bool> hasEnded = false;

/// Null if there is none.
void *hipLibrary() {
  static void *const library = [] {
    void *found = nullptr;
    for (const char *file : abi::HipLibraries)
      found = found ? found : dlopen(file, RTLD_NOW);
    // HIP ends in the destructors that it has just registered, so this runs before them.
    std::atexit([] { hasEnded = true; });
    return found;
  }();
  return library;
}

/// HIP 6.3 accepts a larger limit too, and then cuts it without a word.
uint64_t largestStackOf(const Driver &driver) {
  constexpr int Rocm64 = 6'04'00000;
  int version = 0;
  driver.call("hipRuntimeGetVersion", &version);
  return version < Rocm64 ? 16 << 10 : (128 << 10) - 16;
}

class Hip final : public Gpu {
public:
  Hip(const std::shared_ptr<Driver> &driver, int ordinal)
      : Gpu(driver, ordinal, largestStackOf(*driver)) {
    using enum Attribute;
    capacity = {Capacity::Kind::Gpu, uint32_t(attribute(Multiprocessors)),
                uint32_t(attribute(WarpSize)), attribute(PageableMemoryAccess) != 0};
    clockFrequency = attribute(WallClockRate) * uint64_t(1000);
  }

  /// HIP gives a device's architecture only in a struct that changes with each release, so it is
  /// asked to try the image instead.
  unsigned suitability(const abi::Image &image) override {
    Driver::Handle module;
    if (!std::string_view(image.device).starts_with("gfx"))
      return 0;
    select();
    const Result result = driver->call("hipModuleLoadData", &module, image.bytes);
    if (result != Result::Success)
      refusal = result;
    return result == Result::Success && driver->unload(module) == Result::Success;
  }

  std::string description() override {
    return format("{} (HIP says: {})", driver->nameOf(ordinal), driver->describe(refusal));
  }

  std::optional<ForeignRuntime> foreignRuntime() override {
    return ForeignRuntime{5, 1, "hip", "amd", ordinal, nullptr, foreignStream()};
  }

private:
  Result trySelect() override {
    return hasEnded ? Result::Deinitialized : driver->call("hipSetDevice", ordinal);
  }

  Result startRows(const Rows &rows, Direction direction, Driver::Handle stream) override {
    constexpr int HostToDevice = 1, DeviceToHost = 2;
    return direction == Direction::ToDevice
               ? driver->call("hipMemcpy2DAsync", rows.device, rows.pitch, rows.host, rows.bytes,
                              rows.bytes, rows.count, HostToDevice, stream)
               : driver->call("hipMemcpy2DAsync", rows.host, rows.bytes, rows.device, rows.pitch,
                              rows.bytes, rows.count, DeviceToHost, stream);
  }

  Driver::Handle loadModule(const abi::Image &image) override {
    Driver::Handle module;
    check(driver->call("hipModuleLoadData", &module, image.bytes), "load the program's code");
    return module;
  }

  /// The heap grows by another arena, unless its size is set or half of the free memory is too
  /// little.
  uint64_t heapBytes(uint64_t wanted) override {
    const std::lock_guard lock(limits);
    if (lastArena && wanted <= arenaBytes)
      return arenaBytes;
    select();
    const uint64_t room = memorySize().available / 2;
    const uint64_t bytes = chooseHeapBytes(std::min(std::max(wanted, 2 * arenaBytes), room));
    if (!lastArena || bytes > arenaBytes)
      addArena(bytes);
    return arenaBytes;
  }

  void addArena(uint64_t bytes) {
    using abi::Arena;
    constexpr uint64_t BytesPerWord = Arena::UnitBytes * Arena::UnitsPerWord;
    const Arena head{.units = (bytes / BytesPerWord + 1) * Arena::UnitsPerWord};
    char *arena = allocate(head.headBytes() + head.units * Arena::UnitBytes);
    if (!arena && !lastArena && bytes > BytesPerWord)
      return addArena(bytes / 2);
    if (!arena)
      return;
    std::vector<char> start(head.headBytes());
    std::memcpy(start.data(), &head, sizeof head);
    copy(arena, start.data(), start.size(), Direction::ToDevice);
    if (lastArena)
      copy(lastArena + offsetof(Arena, next), &arena, sizeof arena, Direction::ToDevice);
    else
      firstArena = arena;
    lastArena = arena;
    arenaBytes = bytes;
  }

  char *heapAddress() override {
    heapBytes(0);
    return firstArena;
  }

  void prepare(const Kernel &kernel, const Grid &grid) override {
    const uint64_t threads = uint64_t(grid.teams) * grid.threads;
    if (threads > UINT32_MAX)
      throw Failure{format("HIP launches fewer than 2^32 threads, and this kernel has {} teams of "
                           "{}; ask for at most {} teams",
                           grid.teams, grid.threads, UINT32_MAX / grid.threads)};
    if (kernel.hasOpenStack)
      provideStack(kernel.frameBytes, 0);
    // Variable-length arrays are not on the stack here, and the large ones are on the heap.
    constexpr uint64_t LargestArrays = 1 << 30, LargestHint = 128 << 10;
    const uint64_t arrays = std::min(grid.stackBytes, LargestArrays) +
                            (grid.stackHint <= LargestHint ? grid.stackHint : 0);
    if (kernel.usesHeap && arrays > (kernel.hasOpenStack ? 0 : abi::LargestCopyOnStack))
      heapBytes(arrays / 4 * 5 * std::min(threads, residentThreads()));
  }

  Result await(Driver::Handle stream, const GpuLog *log) override {
    if (!log)
      return driver->wait(stream);
    Result result;
    while ((result = driver->call("hipStreamQuery", stream)) == Result::NotReady && !log->stop())
      std::this_thread::yield();
    return result;
  }

  Result refusal = Result::NoBinaryForGpu;
  char *firstArena = nullptr, *lastArena = nullptr;
  uint64_t arenaBytes = 0;
};

} // namespace

void loadHip() { hipLibrary(); }

Backends hipDevices() {
  if (!hipLibrary())
    throw NoDevices{"AMD's HIP, libamdhip64.so, cannot be loaded", false};
  if (hasEnded)
    throw NoDevices{"AMD's HIP has ended, for the program is exiting", true};
  const auto driver = std::make_shared<Driver>(hipLibrary(), true);
  Backends devices;
  for (int ordinal = 0, count = driver->start(); ordinal < count; ++ordinal)
    devices.push_back(std::make_unique<Hip>(driver, ordinal));
  return devices;
}

} // namespace ompc
