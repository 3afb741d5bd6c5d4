// What the command line says about the meaning of C.
#pragma once

#include "frontend/ast/DeviceTraits.h"

namespace ompc {

struct LanguageOptions {
  /// -std=c89 or gnu89: `int` and function declarations may be implicit, and `inline` is GNU's.
  bool isC89 = false;
  /// Those that the file is compiled for. `begin declare variant` leaves out code for any other.
  std::vector<DeviceTraits> devices;
};

} // namespace ompc
