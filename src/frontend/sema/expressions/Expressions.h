// Primary and postfix expressions, casts and sizes (C11 6.5.1 to 6.5.4). `range` is always that of
// the whole expression.
#pragma once

#include "frontend/sema/Types.h"

namespace ompc {

const Expr *makeInteger(Sema &sema, int64_t value, QualType type, SourceRange range);
/// The value is rounded to the type.
const Expr *makeFloating(Sema &sema, llvm::APFloat value, QualType type, SourceRange range);
const Expr *makeName(Sema &sema, const SymbolDecl *decl, SourceRange range);

/// A number, a character, `true`, `false` or `nullptr`.
const Expr *buildLiteral(Sema &sema, const Token &token);
const StringExpr *buildString(Sema &sema, llvm::ArrayRef<Token> pieces);
const Expr *buildName(Sema &sema, Name name);

const Expr *buildSubscript(Sema &sema, const Expr *base, const Expr *index, SourceRange range);
/// Each of the three bounds may be null.
const Expr *buildSection(Sema &sema, const Expr *base, const Expr *lower, const Expr *length,
                         const Expr *stride, SourceRange range);
/// OpenMP's `([rows][columns])pointer`: the array that the pointer is taken to point to.
const Expr *buildShaping(Sema &sema, llvm::ArrayRef<const Expr *> extents, const Expr *pointer,
                         SourceRange range);
const Expr *buildMember(Sema &sema, const Expr *base, bool isArrow, Name member, SourceRange range);

const Expr *buildCast(Sema &sema, const Declarator &type, const Expr *operand, SourceRange range);
const Expr *buildSizeOf(Sema &sema, const Declarator &type, SourceRange range);
const Expr *buildSizeOf(Sema &sema, const Expr *operand, SourceRange range);
const Expr *buildAlignOf(Sema &sema, QualType type, SourceRange range);
const Expr *buildAlignOf(Sema &sema, const Expr *operand, SourceRange range);

struct Association {
  /// Null for `default`.
  QualType type;
  const Expr *value;
  SourceRange range;
};
const Expr *selectGeneric(Sema &sema, const Expr *subject, llvm::ArrayRef<Association> choices);

const Expr *buildStatementExpr(Sema &sema, const BlockStmt *block, SourceRange range);
/// Initializes the length variables of a type name, if it has any, before the value is computed.
const Expr *afterLengths(Sema &sema, const Declarator &type, const Expr *value);

} // namespace ompc
