// Makes a program or a shared library from all the inputs.
#pragma once

#include "driver/compile/Session.h"

namespace ompc {

/// Throws Reported after an error.
void compileAndLink(Session &session);

} // namespace ompc
