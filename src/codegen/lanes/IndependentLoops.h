// On `cpu` one thread runs a block of iterations that a GPU would spread over a warp. This pass
// uses their independence to spread them over the lanes of a vector instead.
#pragma once

#include "frontend/plan/Optimizations.h"

#include <llvm/IR/PassManager.h>

namespace ompc {

/// The loop property that says any two iterations might have gone to different threads.
constexpr llvm::StringRef IndependentLoop = "ompc.loop.independent";

/// It runs just before LLVM's vectorisers, and prepares the loops with that property for them.
struct IndependentLoopsPass : llvm::PassInfoMixin<IndependentLoopsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

  Optimizations optimizations;
  /// LLVM's passes that tidy a function which has got strips.
  std::shared_ptr<llvm::FunctionPassManager> afterStrips;
};

} // namespace ompc
