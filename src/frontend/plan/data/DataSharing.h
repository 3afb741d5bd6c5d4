// Decides which variables a region shares and which it has copies of (OpenMP 5.2, 5.1).
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// The clauses and the predetermined rules. These come first, since nested regions depend on them.
void planExplicitSharing(Plans &plans, RegionPlan &leaf);

/// The rest of what the leaf's contents use, and its captures.
void planImplicitSharing(Plans &plans, RegionPlan &leaf);

/// What the leaf, with its clauses and loop bounds, uses of the code around it.
Uses usesFromOutside(const RegionPlan &leaf);

/// A clause of the leaf's directive, perhaps on another of its leaves, that lists the variable.
const Clause *clauseListing(const RegionPlan &leaf, const VarDecl &variable,
                            std::initializer_list<omp::Clause> kinds);

} // namespace ompc
