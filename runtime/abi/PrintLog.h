// printf on a device: how its arguments lie in their buffer, and the log through which a GPU hands
// its calls to the host. NVIDIA's own printf lacks some of C's conversions, and AMD's has none.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// One conversion of a format, such as %-*.3lf.
struct Conversion {
  /// %n, %2$s and whatever C does not have are unsupported.
  enum Argument { None, Int, Long, Double, String, WideString, Unsupported };

  /// `percent` points at the %.
  explicit Conversion(const char *percent) : end(percent + 1) {
    bool isLong = false;
    for (; isOneOf("-+ #0123456789.*'hlLjzt", *end); ++end) {
      stars += *end == '*';
      isLong |= isOneOf("ljztL", *end);
      if (*end == '.')
        precision = end[1] == '*' ? LastStar : 0;
      else if (precision >= 0 && isOneOf("0123456789", *end))
        precision = 10 * precision + *end - '0';
    }
    if (isOneOf("diouxXbBc", *end))
      argument = isLong && *end != 'c' ? Long : Int;
    else if (isOneOf("aAeEfFgG", *end))
      argument = Double;
    else if (isOneOf("sp", *end))
      argument = *end == 'p' ? Long : isLong ? WideString : String;
    else if (*end != '%')
      argument = Unsupported;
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
  static constexpr int32_t NoPrecision = -1, LastStar = -2;
  int32_t precision = NoPrecision;
  Argument argument = None;
};

/// Takes the next argument from a variadic call's buffer.
template <class T> T nextArgument(const void *&buffer) {
  const uintptr_t address = (uintptr_t(buffer) + alignof(T) - 1) / alignof(T) * alignof(T);
  buffer = reinterpret_cast<const T *>(address) + 1;
  return *reinterpret_cast<const T *>(address);
}

/// A ring in the host's memory, where it can still be read after a kernel has failed. Each record
/// follows a word with its size and these flags. One may run on past the ring's end. A thread that
/// finds the ring full waits for the host.
struct PrintLog {
  static constexpr uint64_t Capacity = 4 << 20, LargestRecord = 1 << 20;
  static constexpr uint64_t ToStandardError = 1, BeingWritten = 2;
  /// The bytes that the host has printed and cleared, since the start.
  uint64_t consumed;
  /// A record was too large.
  uint64_t overflowed;
  /// HIP aborts the process when a thread traps, so on AMD a thread says here why it has stopped.
  enum Stop : uint64_t { NotStopped, Trapped, OutOfStack } stop;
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
  /// With a precision, the text need have no terminator of its own.
  template <class Character> void putString(const Character *text, uint32_t precision = ~0U) {
    for (; precision > 0 && *text; --precision)
      put(*text++);
    put(Character());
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
    int32_t star = 0;
    for (unsigned i = 0; i < conversion.stars; ++i)
      writer.put(star = nextArgument<int32_t>(arguments));
    const int32_t precision =
        conversion.precision == Conversion::LastStar ? star : conversion.precision;
    if (conversion.argument == Conversion::Unsupported)
      break; // the host says so
    if (conversion.argument == Conversion::String) {
      const char *text = nextArgument<const char *>(arguments);
      writer.putString(text ? text : "(null)", precision);
    } else if (conversion.argument == Conversion::WideString) {
      const wchar_t *text = nextArgument<const wchar_t *>(arguments);
      writer.putString(text ? text : L"(null)", precision);
    } else if (conversion.argument == Conversion::Int) {
      writer.put(nextArgument<int32_t>(arguments));
    } else if (conversion.argument != Conversion::None) {
      writer.put(nextArgument<int64_t>(arguments));
    }
    format = conversion.end;
  }
  return (writer.size + 7) / 8 * 8;
}

} // namespace ompc::abi
