// Visits the nodes of a tree without caring for their kinds.
#pragma once

#include "frontend/ast/Expr.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ompc {

/// In source order. The initializers of declared variables and of compound literals count as
/// children. A construct's only child is its body: what its clauses mean depends on the target.
void forEachChild(const Stmt &node, llvm::function_ref<void(const Stmt &)> visit);

/// The node itself, then everything under it.
void forEachNode(const Stmt &node, llvm::function_ref<void(const Stmt &)> visit);

/// Whether evaluating it may do more than compute a value. Errs towards yes.
bool hasSideEffects(const Expr &expr);

/// Whether the node is a builtin that may write to one of its arguments.
bool isBuiltinOnObject(const Stmt &node);

} // namespace ompc
