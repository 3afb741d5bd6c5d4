// The one simulated GPU, and the checks with which each entry of the driver API begins.
#pragma once

#include "simulator/driver/Stream.h"
#include "simulator/machine/Launch.h"

#include <atomic>

namespace ompc::simulator {

using cuda::Result;

/// What OMPC_SIMULATE and the client have asked for. It is fixed by cuInit.
struct Settings {
  Model model = models[std::size(models) - 1];
  std::optional<uint64_t> seed;
  bool unifiedMemory = false, counts = false;
  ObserversFor *observersFor = nullptr;
  /// Success from cuInit until the driver's exit handler.
  std::atomic<Result> state = Result::NotInitialized;
};
Settings &settings();

/// What lasts as long as there is a context. All contexts share it.
struct Gpu {
  Gpu();
  /// Sets a stack aside for every thread that can be resident, if there is room.
  bool setStackLimit(uint64_t bytes);

  Memory memory;
  std::mutex mutex; ///< For `modules`.
  std::map<const Module *, std::unique_ptr<Module>> modules;
  std::atomic<uint64_t> stackLimit = 1 << 10, printfLimit = 1 << 20;
  std::atomic<bool> heapInUse = false;
  /// After a fault, every call gives it again.
  std::atomic<Result> fault = Result::Success;
};

struct Context {
  std::shared_ptr<Gpu> gpu; ///< Null while it is not active.
  unsigned flags = 0, retained = 0;
};
Context *currentContext();

/// Runs `entry` on the GPU of the thread's context, if that is in order.
template <class Entry> Result withGpu(Entry entry) {
  if (settings().state != Result::Success)
    return settings().state;
  Context *context = currentContext();
  if (!context || !context->gpu)
    return Result::InvalidContext;
  if (Result fault = context->gpu->fault; fault != Result::Success)
    return fault;
  try {
    return entry(*context->gpu);
  } catch (std::bad_alloc &) {
    return Result::OutOfMemory;
  }
}

/// Waits for all streams.
Result synchronize();

/// Gives a value through a pointer, as most entries do.
template <class T> Result give(T *place, std::type_identity_t<T> value) {
  if (!place)
    return Result::InvalidValue;
  *place = value;
  return Result::Success;
}

/// Puts work on a stream, which may be one of the default ones. It is done when someone waits.
Result enqueue(Stream *stream, Work work);
/// Waits for one stream.
Result synchronize(Stream *stream);

} // namespace ompc::simulator

#define OMPC_ENTRY extern "C" [[gnu::visibility("default")]] ompc::cuda::Result
/// A second name for an entry: that of another version, or of its asynchronous form.
#define OMPC_ALSO(name, entry)                                                                     \
  extern "C" [[gnu::visibility("default"), gnu::alias(#entry)]] decltype(entry) name;
