// Cuts a construct's block at its separating directives, `section` and `scan`.
#pragma once

#include "frontend/plan/RegionPlan.h"

namespace ompc {

class Diagnostics;

std::vector<std::vector<const Stmt *>> splitIntoSections(const Stmt &body,
                                                         Diagnostics &diagnostics);

/// Nothing, unless the directive has an `inscan` reduction.
std::optional<ScanPlan> splitAtScan(const Directive &directive, const LoopNest &nest,
                                    Diagnostics &diagnostics);

} // namespace ompc
