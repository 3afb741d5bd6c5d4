// Calls of functions and of builtins, by the file that checks each.
#pragma once

#include "frontend/sema/Sema.h"
#include "frontend/sema/Types.h"

namespace ompc {

// Calls.cpp: function calls (C11 6.5.2.2).
const Expr *buildCall(Sema &sema, const Expr *callee, llvm::ArrayRef<const Expr *> arguments,
                      SourceRange range);
/// A call to a plain name, which may be a builtin or, in C89, undeclared.
const Expr *buildCallByName(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                            SourceRange range);
/// `declared` is where to point the user, if anywhere.
void requireArgumentCount(Sema &sema, llvm::StringRef callee, size_t given, size_t least,
                          size_t most, SourceRange range, SourceRange declared = {});

// FormatStrings.cpp: compares the format of a call to printf, scanf or one of their kin with its
// arguments.
/// Gives advice only. Does nothing for other functions, or if the format is no literal.
void checkFormatString(Sema &sema, const CallExpr &call);

// Builtins.cpp: GNU's builtin functions. Each becomes a BuiltinExpr, a constant, or a call to the C
// library.
/// Whether the name is reserved for builtins, supported or not.
bool isBuiltinName(llvm::StringRef name);
const Expr *buildBuiltinCall(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                             SourceRange range);
const Expr *buildVaArg(Sema &sema, const Expr *list, const Declarator &type, SourceRange range);
/// `offsetof` is the address of a member of an object at address zero. This is that object.
const Expr *objectAtZero(Sema &sema, QualType type, SourceRange range);
const Expr *buildOffsetOf(Sema &sema, const Expr *member, SourceRange range);

// AtomicBuiltins.cpp: GNU's `__atomic_` builtins, and the older `__sync_` ones.
/// Null if the name is none of them.
const Expr *buildAtomicBuiltin(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                               SourceRange range);

// LibraryFunctions.cpp: the types of the C library's commonest functions, for `__builtin_memcpy`
// and its kin, which need no header.
/// Null if the function is not among them.
QualType libraryFunctionType(Sema &sema, llvm::StringRef name);

} // namespace ompc
