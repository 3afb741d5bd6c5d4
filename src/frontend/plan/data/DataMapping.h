// Decides how data reaches a device: the map clauses and the implicit rules (OpenMP 5.2, 5.8).
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// The items of the `map`, `to` and `from` clauses among these, each with its mapper.
std::vector<MapPlan> planMaps(Plans &plans, llvm::ArrayRef<const Clause *> clauses,
                              llvm::ArrayRef<const Mapper *> defaultMappers);

/// The maps, variables and captures of a `target` leaf.
void planTargetData(Plans &plans, RegionPlan &target);

/// With `map(s.n, s.p[:n])`, a kernel can only reach the data if the device has `s.p` too. A
/// mapping cannot grow, so a data construct that maps other members makes room for it as well.
void mapPointersOnTheWay(Plans &plans, RegionPlan &construct);

} // namespace ompc
