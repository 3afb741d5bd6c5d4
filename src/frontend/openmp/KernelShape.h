// Chooses the fastest shape that is provably right for a kernel, and what its launch depends on.
#pragma once

#include "frontend/openmp/Plans.h"

namespace ompc {

/// Fills in `target.kernel`.
void shapeKernel(Plans &plans, RegionPlan &target);

bool mayStartParallelRegion(Plans &plans, const Uses &code);

} // namespace ompc
