// What ompc says of itself to `__has_attribute`, `__has_builtin` and their kin.
#pragma once

#include "frontend/preprocess/tokens/Token.h"

#include <llvm/ADT/ArrayRef.h>

namespace ompc {

/// The value of `query(operand)`.
unsigned answerQuery(llvm::StringRef query, llvm::ArrayRef<Token> operand);

} // namespace ompc
