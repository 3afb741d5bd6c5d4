// Compares the format of a call to printf, scanf or one of their kin with its arguments.
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

/// Gives advice only. Does nothing for other functions, or if the format is no literal.
void checkFormatString(Sema &sema, const CallExpr &call);

} // namespace ompc
