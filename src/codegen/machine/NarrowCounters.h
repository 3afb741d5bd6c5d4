// LLVM takes `a[(i + 5) % 8]` for consecutive accesses, after a test at run time that this counter
// of three bits does not wrap. LLVM 22 drops that test if it has one for a wider counter, and the
// vectorised loop then runs past the array (llvm-project, pull request 191498).
#pragma once

#include <llvm/IR/PassManager.h>

namespace ompc {

/// It runs just before LLVM's vectorisers, and leaves them only the widest of a loop's counters
/// that need such a test.
struct HideNarrowCountersPass : llvm::PassInfoMixin<HideNarrowCountersPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace ompc
