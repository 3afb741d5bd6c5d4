// Does on the host the formatting that a device's printf cannot.
#pragma once

#include <string>

namespace ompc {

/// Where the characters of a %s are.
enum class Strings { Pointed, InPlace };

/// Formats one call, and moves `arguments` past those that it used.
std::string formatPrint(const char *format, const void *&arguments, Strings strings);

} // namespace ompc
