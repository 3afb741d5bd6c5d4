// printf on a device: how its arguments lie in their buffer, and the log through which a GPU hands
// its calls to the host. NVIDIA's own printf lacks some of C's conversions, and AMD's has none.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// One conversion of a format, such as %-*.3lf.
struct Conversion {
  enum Argument { None, Int, Long, Double, String };

  /// `percent` points at the %.
  explicit Conversion(const char *percent) : end(percent + 1) {
    bool isLong = false;
    for (; isOneOf("-+ #0123456789.*'hlLjzt", *end); ++end) {
      stars += *end == '*';
      isLong |= isOneOf("ljzt", *end);
    }
    if (isOneOf("diouxXc", *end))
      argument = isLong && *end != 'c' ? Long : Int;
    else if (isOneOf("aAeEfFgG", *end))
      argument = Double;
    else if (isOneOf("sp", *end))
      argument = *end == 's' ? String : Long;
    end += *end != '\0';
  }

  static bool isOneOf(const char *set, char c) {
    while (*set && *set != c)
      ++set;
    return *set != '\0';
  }

  const char *end;
  /// Widths and precisions that come before the argument, as ints.
  unsigned stars = 0;
  Argument argument = None;
};

/// Takes the next argument from a variadic call's buffer.
template <class T> T nextArgument(const void *&buffer) {
  const uintptr_t address = (uintptr_t(buffer) + alignof(T) - 1) / alignof(T) * alignof(T);
  buffer = reinterpret_cast<const T *>(address) + 1;
  return *reinterpret_cast<const T *>(address);
}

/// A ring in the host's memory, where it can still be read after a kernel has failed. Each record
/// follows a word with its size, which is written last. One may run on past the ring's end.
struct PrintLog {
  static constexpr uint64_t Capacity = 4 << 20, LargestRecord = 1 << 20, ToStandardError = 1;
  /// The bytes that the host has printed and cleared, since the start.
  uint64_t consumed;
  uint64_t overflowed;
  alignas(8) char records[Capacity + LargestRecord];
};

/// The variable __ompc_print of an image that prints. The host sets it when it loads the image.
struct PrintState {
  PrintLog *log;
  uint64_t reserved;
};

/// A record has the format, then the arguments as in a buffer, but with each string's characters in
/// place of its address.
struct RecordWriter {
  void put(auto value) {
    size = (size + sizeof value - 1) / sizeof value * sizeof value;
    if (record)
      __builtin_memcpy(record + size, &value, sizeof value);
    size += sizeof value;
  }
  void putString(const char *text) {
    do
      put(*text);
    while (*text++);
  }

  /// With none, it only measures.
  char *record;
  uint64_t size = 0;
};

/// Writes the record of a call, and returns its size.
inline uint64_t recordPrint(const char *format, const void *arguments, char *record) {
  RecordWriter writer{record};
  writer.putString(format);
  while (*format) {
    if (*format++ != '%')
      continue;
    const Conversion conversion(format - 1);
    for (unsigned i = 0; i < conversion.stars + (conversion.argument == Conversion::Int); ++i)
      writer.put(nextArgument<int32_t>(arguments));
    if (conversion.argument == Conversion::String) {
      const char *text = nextArgument<const char *>(arguments);
      writer.putString(text ? text : "(null)");
    } else if (conversion.argument >= Conversion::Long) {
      writer.put(nextArgument<int64_t>(arguments));
    }
    format = conversion.end;
  }
  return (writer.size + 7) / 8 * 8;
}

} // namespace ompc::abi
