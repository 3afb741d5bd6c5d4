// Function calls (C11 6.5.2.2).
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

const Expr *buildCall(Sema &sema, const Expr *callee, llvm::ArrayRef<const Expr *> arguments,
                      SourceRange range);
/// A call to a plain name, which may be a builtin or, in C89, undeclared.
const Expr *buildCallByName(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                            SourceRange range);

/// `declared` is where to point the user, if anywhere.
void requireArgumentCount(Sema &sema, llvm::StringRef callee, size_t given, size_t least,
                          size_t most, SourceRange range, SourceRange declared = {});

} // namespace ompc
