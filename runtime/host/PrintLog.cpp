// Copies the log back after a kernel, prints its records, and empties it.
#include "host/PrintLog.h"

#include "abi/PrintLog.h"
#include "host/Print.h"
#include "host/Report.h"

#include <cstdio>
#include <cstring>

/// Its address stands for the log in the device's image. It is defined only if there is one.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] ompc::abi::PrintLog __ompc_print_log;

namespace ompc {

void flushPrintLog(const Device &device) {
  abi::PrintLog *log = &__ompc_print_log;
  char *onDevice = device.find(log);
  if (!onDevice)
    return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const int host = omp_get_num_devices();
  constexpr size_t Head = offsetof(abi::PrintLog, records);
  __real_omp_target_memcpy(log, onDevice, Head, 0, 0, host, device.number);
  if (log->wanted == 0)
    return;

  __real_omp_target_memcpy(log, onDevice, log->used, Head, Head, host, device.number);
  for (const char *record = log->records; record < log->records + log->used;) {
    const void *arguments = record + std::strlen(record) + 1;
    const std::string text = formatPrint(record, arguments, Strings::InPlace);
    std::fwrite(text.data(), 1, text.size(), stdout);
    record += (static_cast<const char *>(arguments) - record + 7) / 8 * 8;
  }
  if (log->wanted > log->used)
    warn("ompc: warning: a kernel printed more than the GPU's log holds; the rest is lost");
  log->wanted = log->used = 0;
  __real_omp_target_memcpy(onDevice, log, Head, 0, 0, device.number, host);
}

} // namespace ompc
