// How the runtime speaks to the user: places in the source, warnings, and fatal errors.
#pragma once

#include "abi/Kernel.h"

#include <string>
#include <string_view>

namespace ompc {

/// A construct's place, or a map entry's name and place.
struct Place {
  explicit Place(const abi::Ident *ident);
  /// From a stub's name string, which has the same form with the name first.
  static Place ofEntry(const char *name);

  /// "file:line:column"
  std::string text() const;

  std::string_view file, name;
  unsigned line = 0, column = 0;

private:
  Place() = default;
};

void warn(const std::string &message);
/// Ends the program, with what it has printed so far flushed.
[[noreturn]] void stop(const std::string &message);

} // namespace ompc
