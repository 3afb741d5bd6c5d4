// --explain: compiles a file as far as its device code, and reports on it instead of linking.
#pragma once

#include "driver/compile/Compilation.h"

namespace ompc {

/// The text or the page, for the first of the compilation's devices.
std::string explainFile(Session &session, Compilation &compilation);

} // namespace ompc
