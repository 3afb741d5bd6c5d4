// Begins the definition of a function (C11 6.9.1).
#pragma once

#include "frontend/sema/Types.h"

namespace ompc {

/// Gives `int add(a, b) char a; { ... }` a prototype, from the declarations before its body. A
/// narrow parameter arrives promoted, so the variables returned are to be initialized on entry.
std::vector<VarDecl *> adoptOldStyleParameters(Sema &sema, Declarator &function,
                                               llvm::ArrayRef<Declarator> declarations);

/// Declares the function itself, at file scope.
FunctionDecl *defineFunction(Sema &sema, const Declarator &declarator);

} // namespace ompc
