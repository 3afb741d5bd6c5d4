// Works out how far an access moves when a loop's variable goes up by one. That says whether the
// lanes of a warp touch neighbouring elements.
#pragma once

#include "frontend/plan/RegionPlan.h"

namespace ompc {

/// A constant, times values that are the same in every iteration.
struct Stride {
  bool is(int64_t wanted) const { return constant == wanted && (factors.empty() || !wanted); }

  int64_t constant = 0;
  std::vector<const Expr *> factors;
};

class Strides {
public:
  /// What `code` does not change counts as the same in all iterations.
  explicit Strides(const Stmt &code);

  /// In bytes. Nothing if the address is not a linear function of the counter.
  std::optional<Stride> of(const Expr &object, const VarDecl &counter) const;
  /// Whether the object is the same for the next value of the counter, or the next in memory.
  bool isDense(const Expr &object, const VarDecl &counter) const;

  /// The elements and members of elements that the code reads or writes, in source order.
  std::vector<const Expr *> accesses;
  /// Each variable that a `for` statement steps, with that statement.
  llvm::MapVector<const VarDecl *, const ForStmt *> counters;

private:
  std::optional<Stride> slope(const Expr &value, const VarDecl &counter) const;
  std::optional<Stride> slopeOfVariable(const VarDecl &variable, const VarDecl &counter) const;
  std::optional<Stride> slopeOfBinary(const BinaryExpr &binary, const VarDecl &counter) const;

  /// The one value that a variable gets, or starts its loop from. Null if it changes otherwise.
  llvm::DenseMap<const VarDecl *, const Expr *> values;
  /// Those that are being followed, so that `x = x + 1` ends.
  mutable llvm::DenseSet<const VarDecl *> open;
  mutable std::map<std::pair<const VarDecl *, const VarDecl *>, std::optional<Stride>> known;
};

/// The loop whose neighbouring iterations the threads of `loop`, a `for` leaf, share.
inline const CanonicalLoop &fastestLoop(const RegionPlan &loop) {
  const LoopNest &nest = *loop.innermost().loops;
  return nest.loops[nest.collapsed - 1];
}

/// The array that an access is named after: `s.rows` for `s.rows[i][j].x`. Null if there is none.
const Expr *arrayOf(const Expr &object);

} // namespace ompc
