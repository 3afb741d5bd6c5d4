// A GPU's memory, its streams and its stacks.
#include "backend/Gpu.h"

#include "backend/GpuModule.h"
#include "support/Format.h"
#include "support/Report.h"

#include <charconv>
#include <cstring>

namespace ompc {

using cuda::Result;

/// A count of bytes from the environment.
static std::optional<uint64_t> sizeSetting(const char *name) {
  const char *text = std::getenv(name);
  uint64_t bytes;
  if (!text || std::from_chars(text, text + std::strlen(text), bytes).ec != std::errc())
    return std::nullopt;
  return bytes;
}

void Gpu::check(Result result, std::string_view deed) const {
  if (result == Result::Deinitialized)
    throw Failure{"the GPU's driver has ended, for the program is exiting; do this in a handler "
                  "that is registered with 'atexit' after the first use of the device"};
  if (result != Result::Success)
    throw Failure{format("the driver could not {}: {}", deed, driver->describe(result))};
}

std::unique_ptr<Module> Gpu::load(const abi::Image &image) {
  select();
  return std::make_unique<GpuModule>(*this, image);
}

Gpu::MemorySize Gpu::memorySize() {
  MemorySize size;
  check(driver->memoryInfo(&size.available, &size.total), "measure the GPU's memory");
  return size;
}

char *Gpu::allocate(size_t bytes) {
  // The simulator catches an access beyond a block only if it has allocated that block.
  static const bool isPooling = !isSimulating();
  if (bytes > Pool::LargestBlock || !isPooling)
    return allocateFromDriver(bytes);
  const std::lock_guard lock(spares);
  if (char *block = pool.take(bytes))
    return block;
  if (char *chunk = allocateFromDriver(Pool::ChunkBytes))
    pool.addChunk(chunk);
  return pool.take(bytes);
}

char *Gpu::allocateFromDriver(size_t bytes) {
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
  if (const std::lock_guard lock(spares); pool.owns(memory))
    memory = pool.giveBack(memory, bytes);
  if (!memory)
    return;
  // The driver may have ended before the program's last destructor, and freed everything.
  if (const Result selected = trySelect(); selected != Result::Deinitialized)
    check(selected == Result::Success ? driver->release(memory) : selected, "free memory");
}

Gpu::Stream::Stream(Gpu &gpu) : gpu(gpu) {
  gpu.select();
  const std::lock_guard lock(gpu.spares);
  if (gpu.spareStreams.empty()) {
    gpu.check(gpu.driver->createStream(&handle, 0), "make a stream");
    return;
  }
  handle = gpu.spareStreams.back();
  gpu.spareStreams.pop_back();
}

Gpu::Stream::~Stream() {
  const std::lock_guard lock(gpu.spares);
  gpu.spareStreams.push_back(handle);
}

void Gpu::copy(void *to, const void *from, size_t bytes, Direction direction) {
  const Stream stream(*this);
  check(driver->copy[int(direction)](to, from, bytes, stream.handle), "copy memory");
  check(driver->wait(stream.handle), "copy memory");
}

void Gpu::copyRows(std::span<const Rows> all, Direction direction) {
  const Stream stream(*this);
  const bool isOutward = direction == Direction::ToDevice;
  for (const Rows &rows : all)
    check(rows.count > 1 ? startRows(rows, direction, stream.handle)
                         : driver->copy[int(direction)](isOutward ? rows.device : rows.host,
                                                        isOutward ? rows.host : rows.device,
                                                        rows.bytes, stream.handle),
          "copy memory");
  check(driver->wait(stream.handle), "copy memory");
}

Driver::Handle Gpu::foreignStream() {
  select();
  const std::lock_guard lock(spares);
  if (!foreign)
    check(driver->createStream(&foreign, 0), "make a stream");
  return foreign;
}

void Gpu::wait() { check(driver->wait(foreignStream()), "wait for the GPU"); }

uint64_t Gpu::chooseHeapBytes(uint64_t wanted) {
  const uint64_t usual = std::min<uint64_t>(memorySize().total / 32, 1 << 30);
  return sizeSetting("LIBOMPTARGET_HEAP_SIZE").value_or(std::max(wanted, usual));
}

Failure Gpu::stackFailure(uint64_t bytes) const {
  const std::string limit =
      bytes > largestStack
          ? format("the driver gives it at most {}", largestStack)
          : format("the driver sets that aside for all {} that the GPU can hold, which takes {}",
                   counted(residentThreads(), "thread", "threads"),
                   sizeText(bytes * residentThreads()));
  return {format("each thread of this kernel needs {} bytes of stack, and {}; make its private "
                 "arrays smaller, or take them from 'malloc'",
                 bytes, limit)};
}

void Gpu::provideStack(uint64_t needed, uint64_t hint) {
  constexpr uint64_t SmallestMargin = 1 << 10, LargestMargin = 64 << 10;
  static const std::optional<uint64_t> setting = sizeSetting("LIBOMPTARGET_STACK_SIZE");
  if (needed > largestStack)
    throw stackFailure(needed);
  const std::lock_guard lock(limits);
  uint64_t hoped = hint <= largestStack - needed ? needed + hint : needed;
  if (hoped + SmallestMargin <= stackLimit)
    return;
  // The driver sets the stack aside for every thread that can be resident.
  const MemorySize size = memorySize();
  hoped = hoped * residentThreads() <= size.available / 2 ? hoped : needed;
  const uint64_t margin = std::min(size.total / 8 / residentThreads(), LargestMargin);
  for (uint64_t limit : {setting ? std::max(*setting, hoped) : hoped + margin,
                         hoped + SmallestMargin, needed + SmallestMargin}) {
    limit = std::min(limit, largestStack);
    if (limit <= stackLimit || driver->setLimit(cuda::Limit::StackSize, limit) == Result::Success) {
      stackLimit = std::max(stackLimit, limit);
      return;
    }
  }
  throw stackFailure(needed);
}

} // namespace ompc
