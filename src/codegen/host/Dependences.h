// The `depend` clauses of a leaf, as the array that libomp takes.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

struct Dependences {
  /// An i32, or null if there are none.
  llvm::Value *count = nullptr;
  llvm::Value *array = nullptr;
};

/// The array lasts until the scope ends.
Dependences emitDependences(const Region &region);

void awaitDependences(const Region &region, const Dependences &dependences);

} // namespace ompc
