// Told that a loop's iterations are independent, LLVM 22 looks for no dependences at all. It then
// joins strided accesses into one wide one, even past a store of the same iteration:
//
//   out[2 * i] = in[2 * i] + 1;                        both = load in[2 * i], in[2 * i + 1];
//   out[2 * i + 1] = in[2 * i] * in[2 * i + 1];   ->   store both results;
//
// That is wrong if `in` is `out`. So such a loop loses its llvm.loop.parallel_accesses, and LLVM
// tests the pointers at run time instead.
#include "codegen/machine/IterationOrder.h"

#include <llvm/Analysis/LoopAccessAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/IR/Dominators.h>

namespace ompc {

/// Joining loads moves them up, and joining stores moves them down. Neither matters if no access
/// follows a store.
static bool mayBeReordered(llvm::Loop &loop, llvm::Function &function,
                           llvm::FunctionAnalysisManager &analyses) {
  llvm::PredicatedScalarEvolution evolution(
      analyses.getResult<llvm::ScalarEvolutionAnalysis>(function), loop);
  const auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  llvm::LoopBlocksRPO blocks(&loop);
  blocks.perform(&analyses.getResult<llvm::LoopAnalysis>(function));
  unsigned strided = 0;
  bool hasStored = false, followsStore = false;
  for (llvm::BasicBlock *block : blocks) {
    for (llvm::Instruction &access : *block) {
      llvm::Value *pointer = llvm::getLoadStorePointerOperand(&access);
      if (!pointer)
        continue;
      const std::optional<int64_t> stride =
          llvm::getPtrStride(evolution, llvm::getLoadStoreType(&access), pointer, &loop, dominators,
                             llvm::DenseMap<llvm::Value *, const llvm::SCEV *>(),
                             /*Assume=*/true, /*ShouldCheckWrap=*/false);
      strided += std::abs(stride.value_or(0)) > 1;
      followsStore |= hasStored;
      hasStored |= llvm::isa<llvm::StoreInst>(access);
    }
  }
  return strided > 1 && followsStore;
}

llvm::PreservedAnalyses KeepIterationOrderPass::run(llvm::Function &function,
                                                    llvm::FunctionAnalysisManager &analyses) {
  bool isChanged = false;
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->isAnnotatedParallel() ||
        !mayBeReordered(*loop, function, analyses))
      continue;
    loop->setLoopID(llvm::makePostTransformationMetadata(function.getContext(), loop->getLoopID(),
                                                         {"llvm.loop.parallel_accesses"}, {}));
    isChanged = true;
  }
  return isChanged ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace ompc
