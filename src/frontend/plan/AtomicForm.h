// The statement of an `atomic` construct, taken apart (OpenMP 5.2, 4.3.1.3).
#pragma once

#include "frontend/ast/Directive.h"

namespace ompc {

class Diagnostics;

/// The members have the specification's names.
struct AtomicForm {
  enum class Operation {
    Read,    // v = x
    Write,   // x = expr
    Update,  // x = x op expr
    Compare, // if (x op e) x = expr
  };

  Operation operation = Operation::Update;
  const Expr *x = nullptr;
  /// Null for ++ and --.
  const Expr *expr = nullptr;
  const Expr *e = nullptr;
  BinaryOp op{};
  bool xIsOnTheRight = false;
  /// What x is converted to for `op`.
  QualType operationType;

  /// Where x is captured, if it is.
  const Expr *v = nullptr;
  bool capturesNewValue = false, capturesOnFailureOnly = false;
  /// Where the outcome of the comparison goes, if anywhere.
  const Expr *r = nullptr;

  /// The clause that names the memory order.
  omp::Clause order = OMPC_relaxed;
};

AtomicForm analyzeAtomic(const Directive &directive, const Stmt &body,
                         const OpenMPDeclarations &declarations, Diagnostics &diagnostics);

} // namespace ompc
