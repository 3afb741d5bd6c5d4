// The host's end of the log through which a GPU prints.
#pragma once

#include "abi/PrintLog.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace ompc {

class GpuLog {
public:
  /// `ring` is memory that the GPU can reach.
  explicit GpuLog(void *ring) : ring(*new (ring) abi::PrintLog()) {}

  /// Prints the records that are whole. Those that a failed kernel has left unfinished never will
  /// be, so they are passed over.
  void print(bool kernelFailed = false);
  /// Goes on printing for as long as the result lives, so that a kernel never waits for long.
  std::jthread keepPrinting();
  abi::PrintLog::Stop stop() const { return std::atomic_ref(ring.stop); }

  abi::PrintLog &ring;

private:
  std::mutex mutex;
};

} // namespace ompc
