// Evaluates constant expressions (C11 6.6).
#pragma once

#include "frontend/ast/Expr.h"

#include <variant>

namespace ompc {

struct ComplexConstant {
  llvm::APFloat real, imaginary;
};

/// So many bytes past a static object, a function, a string or a label; or past nothing, for null
/// and for an integer cast to a pointer.
struct AddressConstant {
  std::variant<std::monostate, const SymbolDecl *, const StringExpr *, const LabelStmt *> base;
  int64_t offset = 0;
};

using Constant = std::variant<llvm::APSInt, llvm::APFloat, ComplexConstant, AddressConstant>;

/// The value of a scalar expression, if it is known and computing it has no effect.
std::optional<Constant> evaluate(const Expr &expr);
std::optional<llvm::APSInt> evaluateInteger(const Expr &expr);

} // namespace ompc
