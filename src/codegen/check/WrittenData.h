// Which data a kernel may write. Reads of the rest cannot race, so the checker need not record
// them.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// The kernel's variables that it writes, or writes through. Nothing if it may write elsewhere too.
std::optional<llvm::DenseSet<const VarDecl *>> writtenData(const Plans &plans,
                                                           const RegionPlan &target);

} // namespace ompc
