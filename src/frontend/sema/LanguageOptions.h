// What the command line says about the meaning of C.
#pragma once

namespace ompc {

struct LanguageOptions {
  /// -std=c89 or gnu89: `int` and function declarations may be implicit, and `inline` is GNU's.
  bool isC89 = false;
};

} // namespace ompc
