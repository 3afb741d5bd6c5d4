// The driver API: streams and events. Whoever waits for some work does it.
#include "simulator/driver/Gpu.h"

#include <chrono>
#include <pthread.h>
#include <utility>

namespace ompc::simulator {

void Stream::add(Work work) {
  const std::lock_guard lock(mutex);
  waiting.push_back(std::move(work));
  ++added;
}

Stream::Point Stream::end() {
  const std::lock_guard lock(mutex);
  return {done == added ? nullptr : shared_from_this(), added};
}

void Stream::Point::await() const {
  if (!stream)
    return;
  std::unique_lock lock(stream->mutex);
  while (stream->done < count) {
    if (std::exchange(stream->isBusy, true)) {
      stream->advanced.wait(lock);
      continue;
    }
    const Work work = std::move(stream->waiting.front());
    stream->waiting.pop_front();
    lock.unlock();
    work();
    lock.lock();
    stream->isBusy = false;
    ++stream->done;
    stream->advanced.notify_all();
  }
}

struct Event {
  using Time = std::chrono::steady_clock::time_point;
  std::shared_ptr<Gpu> gpu = currentContext()->gpu;
  Stream::Point point{};
  /// Null until it is recorded, and empty until its stream has got so far.
  std::shared_ptr<std::optional<Time>> time;
};

namespace {

/// They are kept, since a stream that is destroyed still does its work.
struct Streams {
  Stream *make() {
    const std::lock_guard lock(mutex);
    return all.emplace_back(std::make_shared<Stream>()).get();
  }

  /// The ends of those that have work left.
  std::vector<Stream::Point> ends(auto isWanted) {
    const std::lock_guard lock(mutex);
    std::vector<Stream::Point> points;
    for (const std::shared_ptr<Stream> &stream : all)
      if (Stream::Point end = stream->end(); end.stream && isWanted(*stream))
        points.push_back(end);
    return points;
  }

  std::mutex mutex;
  std::vector<std::shared_ptr<Stream>> all;
  Stream *const legacy = make();
};

// A forked child cannot wait for what its parent's other threads were doing.
Streams *streams = (pthread_atfork(nullptr, nullptr, [] { streams = new Streams; }), new Streams);

/// The handles 0 and 1 mean the legacy stream, and 2 the calling thread's own.
Stream &streamOf(Stream *handle) {
  static thread_local Stream *own = nullptr;
  if (uintptr_t(handle) == 2)
    return *(own = own ? own : streams->make());
  return uintptr_t(handle) < 2 ? *streams->legacy : *handle;
}

Result faultOf(Stream *handle) {
  const std::shared_ptr<Gpu> gpu = streamOf(handle).gpu.lock();
  if (gpu && settings().state == Result::Success)
    return gpu->fault;
  return withGpu([](Gpu &) { return Result::Success; });
}

} // namespace

Result enqueue(Stream *handle, Work work) {
  if (const Result fault = faultOf(handle); fault != Result::Success)
    return fault;
  Stream &stream = streamOf(handle);
  const auto comesFirst = [&](const Stream &other) {
    return &other != &stream && stream.isBlocking && other.isBlocking &&
           (&stream == streams->legacy || &other == streams->legacy);
  };
  const std::shared_ptr<Gpu> own = stream.gpu.lock();
  stream.add([earlier = streams->ends(comesFirst), work = std::move(work),
              context = std::weak_ptr(own ? own : currentContext()->gpu)] {
    std::ranges::for_each(earlier, &Stream::Point::await);
    if (const std::shared_ptr<Gpu> gpu = context.lock(); gpu && gpu->fault == Result::Success)
      work();
  });
  return Result::Success;
}

Result synchronize(Stream *handle) {
  if (enqueue(handle, [] {}) == Result::Success)
    streamOf(handle).end().await();
  return faultOf(handle);
}

Result synchronize() {
  if (faultOf(nullptr) == Result::Success)
    std::ranges::for_each(streams->ends([](const Stream &) { return true; }),
                          &Stream::Point::await);
  return faultOf(nullptr);
}

OMPC_ENTRY cuStreamCreate(Stream **handle, unsigned flags) {
  constexpr unsigned NonBlocking = 1;
  return withGpu([&](Gpu &) {
    Stream *stream = streams->make();
    stream->isBlocking = !(flags & NonBlocking);
    stream->gpu = currentContext()->gpu;
    return give(handle, stream);
  });
}
OMPC_ALSO(cuStreamCreateWithPriority, cuStreamCreate)

OMPC_ENTRY cuStreamDestroy_v2(Stream *stream) {
  return uintptr_t(stream) > 2 ? Result::Success : Result::InvalidHandle;
}
OMPC_ENTRY cuStreamSynchronize(Stream *stream) { return synchronize(stream); }
OMPC_ALSO(cuStreamQuery, cuStreamSynchronize)

OMPC_ENTRY cuStreamWaitEvent(Stream *stream, Event *event, unsigned) {
  return event ? enqueue(stream, [point = event->point] { point.await(); }) : Result::InvalidHandle;
}

// A client that waits for a call on the host need not ask the driver, so these do not stay put off.

OMPC_ENTRY cuStreamAddCallback(Stream *stream, void (*callback)(Stream *, Result, void *),
                               void *data, unsigned) {
  callback(stream, synchronize(stream), data);
  return Result::Success;
}

OMPC_ENTRY cuLaunchHostFunc(Stream *stream, void (*function)(void *), void *data) {
  enqueue(stream, [=] { function(data); });
  return synchronize(stream);
}

OMPC_ENTRY cuEventCreate(Event **event, unsigned) {
  return withGpu([&](Gpu &) { return event ? give(event, new Event) : Result::InvalidValue; });
}

OMPC_ENTRY cuEventDestroy_v2(Event *event) {
  delete event;
  return event ? Result::Success : Result::InvalidHandle;
}
OMPC_ALSO(cuEventDestroy, cuEventDestroy_v2)

OMPC_ENTRY cuEventSynchronize(Event *event) {
  if (!event)
    return Result::InvalidHandle;
  event->point.await();
  return event->gpu->fault;
}
OMPC_ALSO(cuEventQuery, cuEventSynchronize)

OMPC_ENTRY cuEventRecord(Event *event, Stream *stream) {
  if (!event)
    return Result::InvalidHandle;
  event->time = std::make_shared<std::optional<Event::Time>>();
  const Result result =
      enqueue(stream, [time = event->time] { *time = std::chrono::steady_clock::now(); });
  event->point = streamOf(stream).end();
  return result;
}

/// This is the time that the simulation took.
OMPC_ENTRY cuEventElapsedTime_v2(float *milliseconds, Event *start, Event *end) {
  if (!start || !end || !start->time || !end->time)
    return Result::InvalidHandle;
  if (!*start->time || !*end->time)
    return Result::NotReady;
  return give(milliseconds,
              std::chrono::duration<float, std::milli>(**end->time - **start->time).count());
}

} // namespace ompc::simulator
