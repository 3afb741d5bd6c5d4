// Evaluates the condition of #if and #elif (C11 6.10.1).
#pragma once

#include "frontend/preprocess/directives/FileStack.h"
#include "frontend/preprocess/macros/Macro.h"

namespace ompc {

/// `line` has had its macros expanded. Throws Reported if it is malformed.
bool evaluateCondition(llvm::ArrayRef<Token> line, const MacroTable &macros, FileStack &files,
                       Diagnostics &diagnostics);

} // namespace ompc
