// Splits a combined directive into its leaf constructs, and gives each its clauses
// (OpenMP 5.2, 17.2).
#pragma once

#include "frontend/plan/RegionPlan.h"

namespace ompc {

struct Leaf {
  omp::Directive kind;
  std::vector<const Clause *> clauses;
};

/// `loop` leaves it to the compiler how its iterations run. It comes back as the constructs that
/// say how, and stays `loop` only where one thread runs them all.
std::vector<Leaf> splitIntoLeaves(const Directive &directive,
                                  llvm::ArrayRef<const Clause *> clauses, const RegionPlan *parent,
                                  const Stmt *body);

bool isLoopLeaf(omp::Directive kind);

} // namespace ompc
