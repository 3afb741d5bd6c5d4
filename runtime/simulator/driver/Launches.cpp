// The driver API: what a kernel needs, and its launch.
#include "simulator/driver/Gpu.h"

#include <algorithm>
#include <cstring>

namespace ompc::simulator {
namespace {

template <class Entry> Result withKernel(const Kernel *kernel, Entry entry) {
  return withGpu([&](Gpu &gpu) { return kernel ? entry(gpu) : Result::InvalidHandle; });
}

Result check(const Launch &launch, bool cooperative) {
  const Kernel &kernel = launch.kernel;
  const Routine &routine = *kernel.function->routine;
  uint64_t threads = launch.threads.volume();
  for (unsigned axis = 0; axis < 3; axis++)
    if (launch.blocks[axis] - 1 >= largestGrid[axis] ||
        launch.threads[axis] - 1 >= largestBlock[axis])
      return Result::InvalidValue;
  if (threads > routine.maxThreads ||
      (routine.requiredThreads && threads != routine.requiredThreads) ||
      launch.dynamicSharedBytes > kernel.maxDynamicSharedBytes || kernel.stackBytes > maxStackBytes)
    return Result::InvalidValue;
  if (threads > kernel.maxThreads())
    return Result::OutOfResources;
  return cooperative && launch.blocks.volume() > launch.capacity() ? Result::TooLargeToCooperate
                                                                   : Result::Success;
}

/// The arguments come one by one, or all in one buffer that `extra` names.
Result pack(Launch &launch, void **arguments, void **extra) {
  const std::vector<uint64_t> &offsets = launch.kernel.parameterOffsets;
  launch.parameters.resize(roundUp(offsets.back(), widestAccess));
  enum { End, Buffer, BufferSize };
  const void *buffer = nullptr;
  size_t size = 0;
  for (; extra && uintptr_t(extra[0]) != End; extra += 2)
    if (uintptr_t(extra[0]) == Buffer)
      buffer = extra[1];
    else
      size = *static_cast<size_t *>(extra[1]);
  if (buffer ? arguments || size < offsets.back() : !arguments && offsets.size() > 1)
    return Result::InvalidValue;
  for (size_t i = 0; const Variable *parameter : launch.kernel.function->routine->parameters) {
    const void *value = buffer ? static_cast<const char *>(buffer) + offsets[i] : arguments[i];
    memcpy(launch.parameters.data() + offsets[i++], value, parameter->bytes);
  }
  return Result::Success;
}

struct InstructionCounter : Observer {
  explicit InstructionCounter(std::atomic<uint64_t> &total) : total(total) {}
  ~InstructionCounter() override { total += count; }
  void executing(const Warp &, const Instruction &step, Mask, Mask) override {
    count += step.begins != nullptr;
  }
  void accessing(const Warp &, const Instruction &, Mask, const Row &, Use) override {}

  std::atomic<uint64_t> &total;
  uint64_t count = 0;
};

/// A fault is printed here, for the API has no way to say where it was. As on the hardware, the
/// launch itself succeeds, and a later call gives the error.
void execute(Gpu &gpu, Launch launch) {
  std::atomic<uint64_t> executed = 0;
  if (settings().counts)
    launch.observe = [&] { return std::make_unique<InstructionCounter>(executed); };
  const std::optional<Fault> fault = launch.run();
  if (settings().counts)
    fprintf(stderr, "simulated %lu blocks of %lu threads, %lu warp instructions\n",
            launch.blocks.volume(), launch.threads.volume(), executed.load());
  if (fault) {
    fflush(stdout);
    fputs(fault->message.c_str(), stderr);
    gpu.fault = fault->result;
  }
}

/// The driver raises the stack's limit to the kernel's frame, and makes the heap at its first use.
bool setMemoryAside(Gpu &gpu, const Kernel &kernel) {
  const std::lock_guard lock(gpu.mutex);
  if (kernel.stackBytes > gpu.stackLimit && !gpu.setStackLimit(kernel.stackBytes))
    return false;
  if (kernel.usesHeap && !gpu.heapInUse)
    gpu.heapInUse = gpu.memory.setAside(Memory::ForHeap, gpu.memory.heapLimit);
  return !kernel.usesHeap || gpu.heapInUse;
}

Result run(const Kernel *kernel, Dimensions blocks, Dimensions threads, unsigned sharedBytes,
           Stream *stream, void **arguments, void **extra, bool cooperative) {
  return withKernel(kernel, [&](Gpu &gpu) {
    Launch launch{.model = settings().model,
                  .kernel = *kernel,
                  .blocks = blocks,
                  .threads = threads,
                  .dynamicSharedBytes = sharedBytes,
                  .seed = settings().seed};
    if (Result wrong = std::max(check(launch, cooperative), pack(launch, arguments, extra));
        wrong != Result::Success)
      return wrong;
    if (!setMemoryAside(gpu, *kernel))
      return Result::OutOfMemory;
    launch.stackBytes = gpu.stackLimit;
    gpu.memory.unified = settings().unifiedMemory;
    if (settings().observersFor)
      launch.observe = settings().observersFor(launch);
    return enqueue(stream, [&gpu, launch] { execute(gpu, launch); });
  });
}

} // namespace

OMPC_ENTRY cuLaunchKernel(const Kernel *kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                          unsigned x, unsigned y, unsigned z, unsigned sharedBytes, Stream *stream,
                          void **arguments, void **extra) {
  return run(kernel, {{gridX, gridY, gridZ}}, {{x, y, z}}, sharedBytes, stream, arguments, extra,
             false);
}

OMPC_ENTRY cuLaunchCooperativeKernel(const Kernel *kernel, unsigned gridX, unsigned gridY,
                                     unsigned gridZ, unsigned x, unsigned y, unsigned z,
                                     unsigned sharedBytes, Stream *stream, void **arguments) {
  return run(kernel, {{gridX, gridY, gridZ}}, {{x, y, z}}, sharedBytes, stream, arguments, nullptr,
             true);
}

OMPC_ENTRY cuFuncGetAttribute(int *value, cuda::FunctionAttribute attribute, const Kernel *kernel) {
  return withKernel(kernel, [&](Gpu &) {
    const uint64_t values[] = {
        kernel->maxThreads(),        kernel->sharedBytes, /*ConstantBytes=*/0,
        kernel->stackBytes,          kernel->registers,   kernel->module->syntax.target,
        settings().model.capability, /*CacheMode=*/0,     kernel->maxDynamicSharedBytes};
    return unsigned(attribute) < std::size(values) ? give(value, values[int(attribute)])
                                                   : Result::InvalidValue;
  });
}

OMPC_ENTRY cuFuncSetAttribute(Kernel *kernel, cuda::FunctionAttribute attribute, int value) {
  return withKernel(kernel, [&](Gpu &) {
    const Model &model = settings().model;
    if (attribute == cuda::FunctionAttribute::MaxDynamicSharedBytes && value >= 0 &&
        kernel->sharedBytes + value <= model.sharedBytes - model.sharedReserved)
      return give(&kernel->maxDynamicSharedBytes, value);
    return attribute == cuda::FunctionAttribute::PreferredSharedCarveout ? Result::Success
                                                                         : Result::InvalidValue;
  });
}

OMPC_ENTRY cuFuncGetParamInfo(const Kernel *kernel, size_t index, size_t *offset, size_t *bytes) {
  return withKernel(kernel, [&](Gpu &) {
    const auto &parameters = kernel->function->routine->parameters;
    if (index >= parameters.size())
      return Result::InvalidValue;
    give(bytes, parameters[index]->bytes);
    return give(offset, kernel->parameterOffsets[index]);
  });
}

OMPC_ENTRY cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const Kernel *kernel,
                                                       int threads, size_t sharedBytes) {
  return withKernel(kernel, [&](Gpu &) {
    if (threads <= 0)
      return Result::InvalidValue;
    return give(blocks, unsigned(threads) > kernel->maxThreads()
                            ? 0
                            : settings().model.residentBlocks(threads, kernel->registers,
                                                              kernel->sharedBytes + sharedBytes));
  });
}

OMPC_ENTRY cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const Kernel *kernel,
                                            size_t (*sharedFor)(int), size_t sharedBytes,
                                            int limit) {
  return withKernel(kernel, [&](Gpu &) {
    int best = 0, bestResident = 0,
        most = std::min<int>(kernel->maxThreads(), limit > 0 ? limit : INT32_MAX);
    for (int size = most, resident; size > 0; size = roundUp(size, warpSize) - warpSize) {
      cuOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, size,
                                                  sharedFor ? sharedFor(size) : sharedBytes);
      if (size * resident > best * bestResident)
        best = size, bestResident = resident;
    }
    return std::max(give(blocks, bestResident * settings().model.multiprocessors),
                    give(threads, best));
  });
}

} // namespace ompc::simulator
