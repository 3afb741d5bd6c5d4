// The driver API: streams and events. Each call does its work before it returns, which is one of
// the orders that streams allow, so there is never anything to wait for.
#include "simulator/driver/Gpu.h"

#include <chrono>

namespace ompc::simulator {

// Either may be used where no context is current, for it knows its own.

struct Stream {
  std::shared_ptr<Gpu> gpu = currentContext()->gpu;
};

struct Event {
  std::shared_ptr<Gpu> gpu = currentContext()->gpu;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace {

template <class T> Result create(T **handle) {
  return withGpu([&](Gpu &) { return handle ? give(handle, new T) : Result::InvalidValue; });
}

template <class T> Result destroy(T *handle) {
  delete handle;
  return handle ? Result::Success : Result::InvalidHandle;
}

/// The three default streams have the handles 0, 1 and 2.
Result done(Stream *stream) {
  return uintptr_t(stream) > 2 ? stream->gpu->fault.load() : simulator::done();
}

} // namespace

OMPC_ENTRY cuStreamCreate(Stream **stream, unsigned) { return create(stream); }
OMPC_ALSO(cuStreamCreateWithPriority, cuStreamCreate)
OMPC_ENTRY cuStreamDestroy_v2(Stream *stream) { return destroy(stream); }
OMPC_ENTRY cuStreamSynchronize(Stream *stream) { return done(stream); }
OMPC_ALSO(cuStreamQuery, cuStreamSynchronize)
OMPC_ENTRY cuStreamWaitEvent(Stream *stream, Event *, unsigned) { return done(stream); }

OMPC_ENTRY cuStreamAddCallback(Stream *stream, void (*callback)(Stream *, Result, void *),
                               void *data, unsigned) {
  callback(stream, done(stream), data);
  return Result::Success;
}

OMPC_ENTRY cuLaunchHostFunc(Stream *stream, void (*function)(void *), void *data) {
  if (done(stream) == Result::Success)
    function(data);
  return done(stream);
}

OMPC_ENTRY cuEventCreate(Event **event, unsigned) { return create(event); }
OMPC_ENTRY cuEventDestroy_v2(Event *event) { return destroy(event); }
OMPC_ALSO(cuEventDestroy, cuEventDestroy_v2)
OMPC_ENTRY cuEventSynchronize(Event *event) {
  return event ? event->gpu->fault.load() : Result::InvalidHandle;
}
OMPC_ALSO(cuEventQuery, cuEventSynchronize)

OMPC_ENTRY cuEventRecord(Event *event, Stream *stream) {
  if (!event)
    return Result::InvalidHandle;
  event->recorded = std::chrono::steady_clock::now();
  return done(stream);
}

/// This is the time that the simulation took.
OMPC_ENTRY cuEventElapsedTime_v2(float *milliseconds, Event *start, Event *end) {
  if (!start || !end || !start->recorded || !end->recorded)
    return Result::InvalidHandle;
  return give(milliseconds,
              std::chrono::duration<float, std::milli>(*end->recorded - *start->recorded).count());
}

} // namespace ompc::simulator
