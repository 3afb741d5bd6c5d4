// Unary, binary, conditional and assignment operators (C11 6.5.3 to 6.5.17). Operands are passed as
// written, and `range` is that of the whole expression.
#pragma once

#include "frontend/sema/expressions/Expressions.h"

namespace ompc {

const Expr *buildUnary(Sema &sema, UnaryOp op, const Expr *operand, SourceRange range);
const Expr *buildIncrement(Sema &sema, const Expr *operand, bool isDecrement, bool isPostfix,
                           SourceRange range);
const Expr *buildBinary(Sema &sema, BinaryOp op, const Expr *left, const Expr *right,
                        SourceRange range);
const Expr *buildComma(Sema &sema, const Expr *left, const Expr *right, SourceRange range);
/// `op` is that of a compound assignment.
const Expr *buildAssign(Sema &sema, std::optional<BinaryOp> op, const Expr *target,
                        const Expr *value, SourceRange range);
/// `then` is null in GNU's `a ?: b`.
const Expr *buildConditional(Sema &sema, const Expr *condition, const Expr *then,
                             const Expr *otherwise, SourceRange range);

/// Throws unless the expression is an object that can be assigned to (C11 6.3.2.1p1).
void requireModifiable(Sema &sema, const Expr *target);

llvm::StringRef spelling(BinaryOp op);

} // namespace ompc
