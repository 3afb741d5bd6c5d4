// Hides a loop's narrow counters from LLVM's vectoriser, which would lose the test that they do not
// wrap. NarrowCounters.h says when.
//
//   %slot = and i64 %next, 7                    %slot = and i64 %next, 7
//   getelementptr i32, ptr %ring, i64 %slot ->  %hidden = freeze i64 %slot
//                                               getelementptr i32, ptr %ring, i64 %hidden
//
// A `freeze` changes no value and costs nothing in machine code, but scalar evolution stops at it.
#include "codegen/machine/NarrowCounters.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Instructions.h>

#include <set>

namespace ompc {

/// The widths of the counters that must not wrap, if `value` is to go in even steps.
static std::set<unsigned> testedWidths(llvm::Instruction &value, const llvm::Loop &loop,
                                       llvm::ScalarEvolution &evolution) {
  llvm::SmallVector<const llvm::SCEVPredicate *> tests;
  if (value.getType()->isIntegerTy())
    evolution.convertSCEVToAddRecWithPredicates(evolution.getSCEV(&value), &loop, tests);
  std::set<unsigned> widths;
  for (const llvm::SCEVPredicate *test : tests)
    if (const auto *wrap = llvm::dyn_cast<llvm::SCEVWrapPredicate>(test))
      widths.insert(evolution.getTypeSizeInBits(wrap->getExpr()->getType()));
  return widths;
}

static bool hideNarrowCounters(const llvm::Loop &loop, llvm::ScalarEvolution &evolution) {
  std::vector<llvm::Instruction *> values;
  for (llvm::BasicBlock *block : loop.blocks())
    llvm::append_range(values, llvm::make_pointer_range(*block));
  std::set<unsigned> all;
  for (llvm::Instruction *value : values)
    all.merge(testedWidths(*value, loop, evolution));
  if (all.size() < 2)
    return false;
  for (llvm::Instruction *value : values)
    if (llvm::any_of(testedWidths(*value, loop, evolution),
                     [&](unsigned width) { return width < *all.rbegin(); })) {
      evolution.forgetValue(value);
      auto *hidden = new llvm::FreezeInst(value, "", *value->getInsertionPointAfterDef());
      value->replaceUsesWithIf(hidden, [&](llvm::Use &use) { return use.getUser() != hidden; });
    }
  return true;
}

llvm::PreservedAnalyses HideNarrowCountersPass::run(llvm::Function &function,
                                                    llvm::FunctionAnalysisManager &analyses) {
  auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  bool isChanged = false;
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
    isChanged |= loop->isInnermost() && hideNarrowCounters(*loop, evolution);
  return isChanged ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace ompc
