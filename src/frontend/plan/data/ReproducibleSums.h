// Finds the reductions that -fopenmp-reproducible-reductions applies to.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// Marks the leaf's floating-point `+` reductions, and refuses those that cannot be reproducible.
/// The leaves around it must have been marked already.
void planReproducibleSums(Plans &plans, RegionPlan &leaf);

} // namespace ompc
