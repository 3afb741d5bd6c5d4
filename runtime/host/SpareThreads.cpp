// A thread is started when all the others are busy, and then stays for later work.
#include "host/SpareThreads.h"

#include "host/Libomp.h"
#include "support/Format.h"
#include "support/Report.h"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <pthread.h>

namespace ompc {
namespace {

struct SpareThreads {
  std::mutex mutex;
  std::condition_variable posted;
  std::deque<std::function<void()>> waiting;
  size_t idle = 0;
};

SpareThreads &spareThreads() {
  // A forked child has none of its parent's threads.
  static SpareThreads *pool =
      (pthread_atfork(nullptr, nullptr, [] { pool = new SpareThreads; }), new SpareThreads);
  return *pool;
}

void *serve(void *) {
  SpareThreads &pool = spareThreads();
  std::unique_lock lock(pool.mutex);
  for (;; ++pool.idle) {
    pool.posted.wait(lock, [&] { return !pool.waiting.empty(); });
    const std::function<void()> work = std::move(pool.waiting.front());
    pool.waiting.pop_front();
    lock.unlock();
    work();
    lock.lock();
  }
}

/// It runs the user's code, so it has at least the stack that OMP_STACKSIZE asks for.
void startThread() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  size_t usual;
  pthread_attr_getstacksize(&attributes, &usual);
  pthread_attr_setstacksize(&attributes, std::max(usual, libomp::kmp_get_stacksize_s()));
  pthread_t thread;
  if (const int error = pthread_create(&thread, &attributes, serve, nullptr))
    stop(format("ompc: error: cannot start a thread: {}", std::strerror(error)));
  pthread_attr_destroy(&attributes);
}

} // namespace

void runInBackground(std::function<void()> work) {
  SpareThreads &pool = spareThreads();
  const std::lock_guard lock(pool.mutex);
  pool.waiting.push_back(std::move(work));
  if (pool.idle == 0)
    return startThread();
  --pool.idle;
  pool.posted.notify_one();
}

} // namespace ompc
