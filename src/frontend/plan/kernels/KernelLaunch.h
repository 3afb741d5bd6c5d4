// Plans what the host must know to launch a kernel: its name, its traits, the expressions that size
// its grid, and the reductions that need slots.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// Completes `target.kernel`, which has its shape.
void planLaunch(Plans &plans, RegionPlan &target);

} // namespace ompc
