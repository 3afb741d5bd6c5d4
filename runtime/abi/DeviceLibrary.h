// The one list of the C library's functions that every device has.
#pragma once

#include <algorithm>
#include <string_view>

namespace ompc::abi {

/// Also with an f or an l at the end. Only the host's library has the `long double` versions, but
/// no GPU has that type at all.
template <size_t Count>
bool isVersionOf(const std::string_view (&names)[Count], std::string_view name) {
  const auto isListed = [&](std::string_view n) { return std::ranges::count(names, n) > 0; };
  return isListed(name) || ((name.ends_with('f') || name.ends_with('l')) &&
                            isListed(name.substr(0, name.size() - 1)));
}

/// From the GPU's vendor, or from the host's library.
inline bool isBasicMath(std::string_view name) {
  static constexpr std::string_view Names[] = {
#define MATH(result, name, parameters, arguments) #name,
#define MATH_WITH_POINTERS(name) #name,
#include "abi/DeviceMath.def"
  };
  return isVersionOf(Names, name);
}

/// From the device runtime on a GPU, or from the host's library.
inline bool isBasicString(std::string_view name) {
  static constexpr std::string_view Names[] = {"memcmp",  "memchr", "strlen", "strnlen", "strcmp",
                                               "strncmp", "strchr", "strcpy", "strncpy", "strcat"};
  return std::ranges::count(Names, name) > 0;
}

inline bool isInDeviceLibrary(std::string_view name) {
  // These are in the device runtime, or become inline code.
  static constexpr std::string_view DerivedMath[] = {
      "lround", "llround", "lrint", "llrint", "sincos", "creal", "cimag", "conj",
      "cabs",   "carg",    "cexp",  "clog",   "csin",   "ccos",  "csqrt", "cpow"};
  static constexpr std::string_view Others[] = {
      "printf", "puts",  "putchar",       "malloc", "calloc",  "realloc",
      "free",   "abs",   "labs",          "llabs",  "div",     "ldiv",
      "lldiv",  "abort", "__assert_fail", "memcpy", "memmove", "memset"};
  return isBasicMath(name) || isBasicString(name) || isVersionOf(DerivedMath, name) ||
         std::ranges::count(Others, name) > 0;
}

} // namespace ompc::abi
