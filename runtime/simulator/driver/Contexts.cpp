// The driver API: contexts and their limits.
#include "simulator/driver/Gpu.h"

#include <algorithm>

namespace ompc::simulator {
namespace {

struct Contexts {
  std::mutex mutex;
  Context primary;
  std::deque<Context> made; ///< They are kept, so that a destroyed one can be told.
  std::weak_ptr<Gpu> gpu;

  void activate(Context &context) {
    if (!(context.gpu = gpu.lock()))
      gpu = context.gpu = std::make_shared<Gpu>();
  }

  bool knows(const Context *context) const {
    return context == &primary ||
           std::ranges::any_of(made, [&](auto &each) { return &each == context; });
  }
};

Contexts *const contexts = new Contexts;

/// The thread's stack of contexts. It has no destructor, and so outlasts all others.
thread_local struct {
  std::array<Context *, 16> entries;
  size_t size;
} stack;

template <class Entry> Result withContexts(int device, Entry entry) {
  if (settings().state != Result::Success)
    return settings().state;
  std::lock_guard lock(contexts->mutex);
  return device == 0 ? entry(*contexts) : Result::InvalidDevice;
}

Result push(Context *context) {
  return stack.size == stack.entries.size() ? Result::OutOfMemory
                                            : give(&stack.entries[stack.size++], context);
}

} // namespace

Gpu::Gpu() : memory(settings().model.memoryBytes()) {}

bool Gpu::setStackLimit(uint64_t bytes) {
  const Model &model = settings().model;
  if (!memory.setAside(Memory::ForStacks, bytes * model.threads * model.multiprocessors))
    return false;
  stackLimit = roundUp(bytes, 16);
  return true;
}

Context *currentContext() { return stack.size ? stack.entries[stack.size - 1] : nullptr; }

OMPC_ENTRY cuDevicePrimaryCtxRetain(Context **context, int device) {
  return withContexts(device, [&](Contexts &all) {
    all.activate(all.primary);
    all.primary.retained++;
    return give(context, &all.primary);
  });
}

OMPC_ENTRY cuDevicePrimaryCtxRelease_v2(int device) {
  return withContexts(device, [](Contexts &all) {
    if (all.primary.retained == 0)
      return Result::InvalidContext;
    if (--all.primary.retained == 0)
      all.primary.gpu.reset();
    return Result::Success;
  });
}

OMPC_ENTRY cuDevicePrimaryCtxReset_v2(int device) {
  return withContexts(device, [](Contexts &all) { return give(&all.primary.gpu, nullptr); });
}

OMPC_ENTRY cuDevicePrimaryCtxSetFlags_v2(int device, unsigned flags) {
  return withContexts(device, [&](Contexts &all) { return give(&all.primary.flags, flags); });
}

OMPC_ENTRY cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) {
  return withContexts(device, [&](Contexts &all) {
    return std::max(give(flags, all.primary.flags), give(active, all.primary.gpu != nullptr));
  });
}

OMPC_ENTRY cuCtxCreate_v4(Context **context, void *, unsigned flags, int device) {
  return withContexts(device, [&](Contexts &all) {
    all.activate(all.made.emplace_back(nullptr, flags));
    return std::max(give(context, &all.made.back()), push(&all.made.back()));
  });
}

OMPC_ENTRY cuCtxDestroy_v2(Context *context) {
  return withContexts(0, [&](Contexts &all) {
    if (!all.knows(context) || context == &all.primary || !context->gpu)
      return Result::InvalidContext;
    stack.size -= context == currentContext();
    return give(&context->gpu, nullptr);
  });
}

OMPC_ENTRY cuCtxPushCurrent_v2(Context *context) {
  return withContexts(0, [&](Contexts &all) {
    return all.knows(context) ? push(context) : Result::InvalidContext;
  });
}

OMPC_ENTRY cuCtxPopCurrent_v2(Context **context) {
  if (stack.size == 0)
    return Result::InvalidContext;
  give(context, stack.entries[--stack.size]);
  return Result::Success;
}

OMPC_ENTRY cuCtxSetCurrent(Context *context) {
  if (settings().state != Result::Success)
    return settings().state;
  stack.size -= stack.size > 0;
  return context ? cuCtxPushCurrent_v2(context) : Result::Success;
}

OMPC_ENTRY cuCtxGetCurrent(Context **context) { return give(context, currentContext()); }
OMPC_ENTRY cuCtxSynchronize() { return synchronize(); }
OMPC_ENTRY cuCtxEnablePeerAccess(Context *, unsigned) { return Result::NotSupported; }

OMPC_ENTRY cuCtxGetDevice(int *device) {
  return withGpu([&](Gpu &) { return give(device, 0); });
}

OMPC_ENTRY cuCtxGetLimit(size_t *value, cuda::Limit limit) {
  return withGpu([&](Gpu &gpu) {
    const uint64_t values[] = {gpu.stackLimit, gpu.printfLimit, gpu.memory.heapLimit};
    return unsigned(limit) < std::size(values) ? give(value, values[int(limit)])
                                               : Result::UnsupportedLimit;
  });
}

OMPC_ENTRY cuCtxSetLimit(cuda::Limit limit, size_t value) {
  return withGpu([&](Gpu &gpu) {
    switch (limit) {
    case cuda::Limit::StackSize:
      if (value > maxStackBytes)
        return Result::InvalidValue;
      return gpu.setStackLimit(value) ? Result::Success : Result::OutOfMemory;
    case cuda::Limit::PrintfFifoSize:
      gpu.printfLimit = value;
      return Result::Success;
    case cuda::Limit::MallocHeapSize:
      return gpu.heapInUse                    ? Result::InvalidValue
             : value > gpu.memory.available() ? Result::OutOfMemory
                                              : give(&gpu.memory.heapLimit, value);
    }
    return Result::UnsupportedLimit;
  });
}

} // namespace ompc::simulator
