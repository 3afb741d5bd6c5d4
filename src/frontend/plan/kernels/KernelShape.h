// Chooses the fastest shape that is provably right for a kernel.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// Starts `target.kernel`.
void shapeKernel(Plans &plans, RegionPlan &target);

bool mayStartParallelRegion(llvm::ArrayRef<const Uses *> code);

} // namespace ompc
