// What can only be told of a local variable by looking at its whole function.
#pragma once

#include "frontend/openmp/Uses.h"

namespace ompc {

class FunctionFacts {
public:
  explicit FunctionFacts(const FunctionDecl &function);

  bool escapes(const VarDecl &variable) const { return escaping.contains(&variable); }
  /// Nothing can change it while a parallel region runs, so the region may as well have a copy.
  bool isSteady(const VarDecl &variable) const;

private:
  llvm::DenseSet<const VarDecl *> escaping, changedConcurrently;
};

/// It fits in a pointer-sized slot.
bool isPassable(QualType type);

} // namespace ompc
