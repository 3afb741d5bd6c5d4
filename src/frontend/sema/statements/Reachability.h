// Judges from its shape alone whether control can run off the end of a statement.
#pragma once

#include "frontend/ast/Stmt.h"

#include <llvm/ADT/DenseSet.h>

namespace ompc {

/// `broken` holds the loops and switches that a `break` leaves. Every label counts as reached.
bool canReachEnd(const Stmt &statement, const llvm::DenseSet<const Stmt *> &broken);

} // namespace ompc
