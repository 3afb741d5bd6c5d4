// Hands each conversion of a format to the C library, with its arguments from the device's buffer.
#include "support/Print.h"

#include "abi/PrintLog.h"
#include "support/Report.h"

#include <cstdio>
#include <cstring>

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

template <class Character> const Character *nextString(const void *&arguments, Strings strings) {
  if (strings == Strings::Pointed)
    return abi::nextArgument<const Character *>(arguments);
  const void *start = arguments;
  while (abi::nextArgument<Character>(arguments)) {
  }
  abi::nextArgument<Character>(start);
  return static_cast<const Character *>(start) - 1;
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
      text += '%';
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
      append(text, conversion, nextString<char>(arguments, strings));
      break;
    case abi::Conversion::WideString:
      append(text, conversion, nextString<wchar_t>(arguments, strings));
      break;
    case abi::Conversion::Unsupported:
      stop("ompc: error: a device's 'printf' does not support " + quoted(conversion));
    }
    format = parsed.end;
  }
  return text + format;
}

} // namespace ompc
