// Keeps LLVM's vectoriser from changing the order of the accesses within one iteration.
#pragma once

#include <llvm/IR/PassManager.h>

namespace ompc {

/// It runs just before LLVM's vectorisers.
struct KeepIterationOrderPass : llvm::PassInfoMixin<KeepIterationOrderPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace ompc
