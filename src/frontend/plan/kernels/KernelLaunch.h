// Plans what the host must know to launch a kernel: its name, its traits, the expressions that size
// its grid, and the reductions that need slots.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// Completes `target.kernel`, which has its shape. It is the file's `number`th.
void planLaunch(Plans &plans, RegionPlan &target, unsigned number);

} // namespace ompc
