// GNU's `__atomic_` builtins, and the older `__sync_` ones.
#pragma once

#include "frontend/sema/declarations/Types.h"

namespace ompc {

/// Null if the name is none of them.
const Expr *buildAtomicBuiltin(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                               SourceRange range);

} // namespace ompc
