// Takes records from the ring, and clears their room for the GPU to use again.
#include "backend/GpuLog.h"

#include "support/Print.h"

#include <condition_variable>
#include <cstring>

namespace ompc {

using abi::PrintLog;

void GpuLog::print(bool kernelFailed) {
  const std::lock_guard lock(mutex);
  for (const uint64_t first = ring.consumed; ring.consumed - first < PrintLog::Capacity;) {
    char *record = ring.records + ring.consumed % PrintLog::Capacity;
    const uint64_t head = __atomic_load_n(reinterpret_cast<uint64_t *>(record), __ATOMIC_ACQUIRE);
    const bool isWhole = head != 0 && !(head & PrintLog::BeingWritten);
    if (!isWhole && !kernelFailed)
      return;
    if (isWhole) {
      const char *format = record + sizeof head;
      const void *arguments = format + std::strlen(format) + 1;
      const std::string text = formatPrint(format, arguments, Strings::InPlace);
      std::fwrite(text.data(), 1, text.size(), head & PrintLog::ToStandardError ? stderr : stdout);
    }
    const uint64_t size = std::max(head & -sizeof head, sizeof head);
    std::memset(record, 0, size);
    __atomic_store_n(&ring.consumed, ring.consumed + size, __ATOMIC_RELEASE);
  }
}

std::jthread GpuLog::keepPrinting() {
  return std::jthread([this](const std::stop_token &end) {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, end, std::chrono::milliseconds(1),
                             [&] { return end.stop_requested(); }))
      print();
  });
}

} // namespace ompc
