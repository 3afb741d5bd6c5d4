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

/// A loop as `tile` or `unroll partial` leaves it. It takes the iterations of `loops[level]` so
/// many at a time, from those that the last such loop around it has in hand.
struct GeneratedLoop {
  unsigned level;
  uint64_t step = 1;
};

struct LoopNest {
  bool isTransformed() const { return generated.size() > loops.size(); }
  bool isRectangular() const;
  /// 0 unless the bounds are small constants.
  uint64_t constantTripCount() const;
  bool iterates(const VarDecl &variable) const;

  /// Outermost first.
  std::vector<CanonicalLoop> loops;
  /// So many of them make up the iteration space that is shared out.
  unsigned collapsed = 1;
  /// The loops that really run, outermost first. The first `collapsed` are the shared ones.
  std::vector<GeneratedLoop> generated;
  /// The variables of the further loops that `ordered(n)` names, which run as they are written.
  std::vector<const VarDecl *> orderedVariables;
  const Stmt *body = nullptr;
  /// The code between the loops of an imperfect nest, which runs with every iteration.
  std::vector<const Stmt *> before, after;
};

LoopNest analyzeLoopNest(const Directive &directive, const Stmt &body, Diagnostics &diagnostics);

/// The statement, from inside any braces that hold nothing else.
const Stmt &withoutBraces(const Stmt &statement);

} // namespace ompc
