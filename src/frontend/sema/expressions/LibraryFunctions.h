// The types of the C library's commonest functions, for `__builtin_memcpy` and its kin, which need
// no header.
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

/// Null if the function is not among them.
QualType libraryFunctionType(Sema &sema, llvm::StringRef name);

} // namespace ompc
