// The loops that a directive applies to, in canonical form (OpenMP 5.2, 4.4.1).
#pragma once

#include "frontend/ast/Directive.h"

namespace ompc {

class Diagnostics;

/// `for (variable = lower; variable < bound; variable += step)`, or its mirror images.
struct CanonicalLoop {
  const ForStmt *statement = nullptr;
  const VarDecl *variable = nullptr;
  bool declaresVariable = false;
  /// `lower` has the variable's type, and `bound` the type in which the two are compared.
  const Expr *lower = nullptr, *bound = nullptr;
  /// Null for 1.
  const Expr *step = nullptr;
  bool subtractsStep = false;
  bool isAscending = true, isInclusive = false;
  /// The test is `!=`.
  bool runsUntilEqual = false;
  /// The outer loop whose variable the bounds mention, in a non-rectangular nest.
  std::optional<unsigned> dependsOn;
};

struct LoopNest {
  bool isRectangular() const;
  /// 0 unless the bounds are small constants.
  uint64_t constantTripCount() const;
  bool iterates(const VarDecl &variable) const;

  /// Outermost first.
  std::vector<CanonicalLoop> loops;
  /// So many of them make up the iteration space that is shared out.
  unsigned collapsed = 1;
  /// From `tile` or `unroll partial`, one for each loop. The shared loops then count whole tiles.
  std::vector<uint64_t> tileSizes;
  const Stmt *body = nullptr;
  /// The code between the loops of an imperfect nest, which runs with every iteration.
  std::vector<const Stmt *> before, after;
};

LoopNest analyzeLoopNest(const Directive &directive, const Stmt &body, Diagnostics &diagnostics);

/// The statement, from inside any braces that hold nothing else.
const Stmt &withoutBraces(const Stmt &statement);

} // namespace ompc
