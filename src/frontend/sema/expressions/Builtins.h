// GNU's builtin functions. Each becomes a BuiltinExpr, a constant, or a call to the C library.
#pragma once

#include "frontend/sema/declarations/Types.h"

namespace ompc {

/// Whether the name is reserved for builtins, supported or not.
bool isBuiltinName(llvm::StringRef name);

const Expr *buildBuiltinCall(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                             SourceRange range);
const Expr *buildVaArg(Sema &sema, const Expr *list, const Declarator &type, SourceRange range);

/// `offsetof` is the address of a member of an object at address zero. This is that object.
const Expr *objectAtZero(Sema &sema, QualType type, SourceRange range);
const Expr *buildOffsetOf(Sema &sema, const Expr *member, SourceRange range);

} // namespace ompc
