// Hands each conversion of a format to the C library, with its arguments from the device's buffer.
#include "support/Print.h"

#include "abi/PrintLog.h"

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

} // namespace ompc
