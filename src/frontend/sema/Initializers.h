// Initializers and compound literals (C11 6.7.9, 6.5.2.5).
#pragma once

#include "frontend/sema/Types.h"

namespace ompc {

/// `.field`, `[first]`, or GNU's `[first ... last]`.
struct Designator {
  Name field;
  const Expr *first = nullptr, *last = nullptr;
  SourceRange range;
};

/// As written: an expression, or else a list in braces.
struct Initializer {
  const Expr *value = nullptr;
  std::vector<Initializer> items;
  /// Of an item in a list.
  std::vector<Designator> designators;
  SourceRange range;
};

/// Sets the variable's initializer, and its length if it is an array without one.
void initialize(Sema &sema, VarDecl &variable, const Initializer &initializer);

const Expr *buildCompoundLiteral(Sema &sema, const Declarator &type, const Initializer &initializer,
                                 SourceRange range);
/// A value of a union type that holds `value` in `field`.
const Expr *makeUnion(Sema &sema, QualType type, const Field &field, const Expr *value);

} // namespace ompc
