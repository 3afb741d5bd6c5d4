// What can only be told of a local variable by looking at its whole function.
#pragma once

#include "frontend/plan/Uses.h"

namespace ompc {

class FunctionFacts {
public:
  FunctionFacts(const FunctionDecl &function, const OpenMPDeclarations &declarations);

  bool escapes(const VarDecl &variable) const { return escaping.contains(&variable); }
  bool hasEscapes() const { return !escaping.empty(); }
  /// The variable itself, rather than what it points to, may get a copy on a device.
  bool mayBeMapped(const VarDecl &variable) const;
  /// A construct changes it that may run beside other code of the function.
  bool isChangedConcurrently(const VarDecl &variable) const {
    return changedConcurrently.contains(&variable);
  }

  /// What its body uses, as it is written.
  const Uses uses;

private:
  llvm::DenseSet<const VarDecl *> escaping, changedConcurrently, mapped;
  bool mayMapAnyPointer = false;
};

/// It fits in a pointer-sized slot.
bool isPassable(QualType type);

} // namespace ompc
