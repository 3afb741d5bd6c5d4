// A stream: work that is put off until someone waits for it, which is the latest that the API
// allows. So a client that forgets to wait gets a wrong answer every time.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace ompc::simulator {

using Work = std::function<void()>;

struct Stream : std::enable_shared_from_this<Stream> {
  /// The work that a stream had been given at some moment.
  struct Point {
    void await() const;
    std::shared_ptr<Stream> stream;
    uint64_t count;
  };

  void add(Work work);
  Point end();

  /// It waits for the legacy default stream, and that one for it.
  bool isBlocking = true;
  /// It may be used where no context is current.
  std::weak_ptr<struct Gpu> gpu;

private:
  std::mutex mutex;
  std::condition_variable advanced;
  std::deque<Work> waiting;
  uint64_t added = 0, done = 0;
  bool isBusy = false;
};

} // namespace ompc::simulator
