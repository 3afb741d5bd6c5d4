// Hands each conversion of a format to the C library, with its arguments from the device's buffer.
#include "host/Print.h"

#include "abi/PrintLog.h"
#include "host/Report.h"

#include <cstdio>
#include <cstring>

/// Its address stands for the log in the device's image. It is defined only if there is one.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] ompc::abi::PrintLog __ompc_print_log;

namespace ompc {
namespace {

template <class Value> void append(std::string &text, const std::string &conversion, Value value) {
  const int length = std::snprintf(nullptr, 0, conversion.c_str(), value);
  if (length <= 0)
    return;
  text.resize(text.size() + length);
  std::snprintf(&text[text.size() - length], length + 1, conversion.c_str(), value);
}

/// The conversion, with each * replaced by its argument.
std::string withoutStars(std::string_view written, const void *&arguments) {
  std::string conversion;
  for (const char c : written) {
    if (c != '*') {
      conversion += c;
    } else if (const int value = abi::nextArgument<int>(arguments);
               value < 0 && conversion.back() == '.') {
      conversion.pop_back(); // a negative precision is none
    } else {
      conversion += std::to_string(value);
    }
  }
  return conversion;
}

const char *nextString(const void *&arguments, Strings strings) {
  if (strings == Strings::Pointed)
    return abi::nextArgument<const char *>(arguments);
  const auto *text = static_cast<const char *>(arguments);
  arguments = text + std::strlen(text) + 1;
  return text;
}

} // namespace

std::string formatPrint(const char *format, const void *&arguments, Strings strings) {
  std::string text;
  while (const char *percent = std::strchr(format, '%')) {
    text.append(format, percent);
    const abi::Conversion parsed(percent);
    const std::string conversion = withoutStars({percent, parsed.end}, arguments);
    switch (parsed.argument) {
    case abi::Conversion::None:
      text += conversion == "%%" ? "%" : conversion;
      break;
    case abi::Conversion::Int:
      append(text, conversion, abi::nextArgument<int>(arguments));
      break;
    case abi::Conversion::Long:
      append(text, conversion, abi::nextArgument<long>(arguments));
      break;
    case abi::Conversion::Double:
      if (conversion.find('L') != std::string::npos)
        append(text, conversion, abi::nextArgument<long double>(arguments));
      else
        append(text, conversion, abi::nextArgument<double>(arguments));
      break;
    case abi::Conversion::String:
      append(text, conversion, nextString(arguments, strings));
      break;
    }
    format = parsed.end;
  }
  return text + format;
}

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
