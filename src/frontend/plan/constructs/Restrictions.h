// The rules about where a region may stand, and how control may enter and leave it.
#pragma once

#include "frontend/plan/RegionPlan.h"

namespace ompc {

class Diagnostics;

/// OpenMP 5.2, 17.1.
void checkNesting(const RegionPlan &region, Diagnostics &diagnostics);

/// A structured block is entered at its top and left at its bottom. With no region, the statements
/// are a function's body, which must not jump into one.
void checkJumps(llvm::ArrayRef<const Stmt *> block, const RegionPlan *region,
                Diagnostics &diagnostics);

} // namespace ompc
