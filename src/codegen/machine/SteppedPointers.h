// Spares an NVIDIA GPU the subscripts of a loop that walks down a column.
#pragma once

#include <llvm/IR/PassManager.h>

namespace ompc {

/// It runs before LLVM unrolls loops, which hides the step.
struct SteppedPointersPass : llvm::PassInfoMixin<SteppedPointersPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace ompc
