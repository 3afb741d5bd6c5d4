// Declares typedefs, variables and functions, and merges their redeclarations
// (C11 6.2.2, 6.7, 6.9).
#pragma once

#include "frontend/sema/Types.h"

namespace ompc {

/// The types that need no header, such as __builtin_va_list.
void declarePredefinedTypes(Sema &sema);

/// `isDefinition` says that an initializer or a body follows.
Decl *declare(Sema &sema, const Declarator &declarator, bool isDefinition);
/// Checks what had to wait for the initializer, if there was one.
void finishVariable(Sema &sema, const VarDecl &variable);
/// Completes the tentative definitions (C11 6.9.2).
void finishTranslationUnit(Sema &sema);

/// A function of the C library that the program calls without declaring it.
FunctionDecl *declareImplicitly(Sema &sema, Name name, QualType type);
/// An automatic variable that no scope knows of.
VarDecl *makeHiddenVariable(Sema &sema, llvm::StringRef name, QualType type, SourceRange range);

/// Enters a declaration whose name must be new to the innermost scope.
void bindNew(Sema &sema, Decl *decl, bool isUsed = false);
Reported refuseRedefinition(Sema &sema, Name name, SourceRange earlier);

void checkStaticAssertion(Sema &sema, const Expr *condition, const StringExpr *message);

} // namespace ompc
