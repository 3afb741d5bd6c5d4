// What an expression evaluates to: a place, or a value.
#pragma once

#include "frontend/ast/Expr.h"

#include <llvm/IR/Value.h>
#include <llvm/Support/Alignment.h>

namespace ompc {

/// An object in memory. The pointer is always in the generic address space.
struct LValue {
  llvm::Value *pointer = nullptr;
  QualType type;
  llvm::Align alignment;
  const Field *bitField = nullptr;
  /// Reached through a union, so its type says nothing about aliasing.
  bool mayAlias = false;

  /// The user's expression for it; null for the compiler's own accesses.
  const Expr *expr = nullptr;
  /// The pointer or variable that the expression started from: `p` in `p[i].x`, `&a` in `a[i][j]`.
  llvm::Value *base = nullptr;
};

/// A scalar in a register, with bool as i1 and a complex number as a pair; or the address of a
/// struct. Null for void.
using RValue = llvm::Value *;

} // namespace ompc
