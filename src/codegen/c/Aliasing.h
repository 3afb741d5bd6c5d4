// Tells the optimiser which accesses cannot overlap because of their types (C11 6.5p7).
#pragma once

#include "codegen/c/Values.h"
#include "codegen/machine/Target.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instruction.h>

namespace ompc {

class Aliasing {
public:
  explicit Aliasing(const CodegenOptions &options)
      : isEnabled(options.optimization > 0 && options.strictAliasing) {}

  void describe(llvm::Instruction &access, const LValue &object);

private:
  bool isEnabled;
  llvm::DenseMap<llvm::StringRef, llvm::MDNode *> tags;
};

} // namespace ompc
