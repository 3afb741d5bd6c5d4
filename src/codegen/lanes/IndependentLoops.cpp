// Carries out the plan's liberty to treat a loop's iterations as independent. LLVM vectorises
// innermost loops only, and only where it can prove that to be safe. An innermost loop gets the
// proof, and one with a loop inside runs in strips (Lanes.h):
//
//   for (i...)                                for (i += 256...) {
//     for (k...) y[i] += a[k][i] * x[k];  ->    for (k...)
//                                                 for (lane...) y[i + lane] += ...
//
// Either keeps the order within an iteration, and needs an iteration's own locals in registers.
#include "codegen/lanes/IndependentLoops.h"

#include "codegen/lanes/Lanes.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace ompc {
namespace {

using llvm::dyn_cast, llvm::isa;
using llvm::Instruction, llvm::Loop, llvm::PHINode, llvm::Value;

/// Threads may order their accesses with any other kind.
bool hasOnlyPlainAccesses(const llvm::BasicBlock *block) {
  return llvm::all_of(*block, [](const Instruction &each) {
    return isa<llvm::LoadInst, llvm::StoreInst>(each)
               ? !each.isAtomic() && !each.isVolatile()
               : isa<llvm::NoAliasScopeDeclInst>(each) ||
                     !(each.mayReadFromMemory() || each.mayHaveSideEffects());
  });
}

/// `best = fmax(best, x)` or `if (x > best) best = x`, or the same for a minimum.
struct Extremum {
  static std::optional<Extremum> at(Value *update, Value *best);

  llvm::Intrinsic::ID operation;
  Value *candidate;
};

std::optional<Extremum> Extremum::at(Value *update, Value *best) {
  using namespace llvm::PatternMatch;
  using enum llvm::CmpInst::Predicate;
  Value *x;
  if (match(update, m_c_Intrinsic<llvm::Intrinsic::maxnum>(m_Specific(best), m_Value(x))))
    return Extremum{llvm::Intrinsic::maximumnum, x};
  if (match(update, m_c_Intrinsic<llvm::Intrinsic::minnum>(m_Specific(best), m_Value(x))))
    return Extremum{llvm::Intrinsic::minimumnum, x};

  // The comparisons that are false for a NaN pass it over, as those two operations do.
  llvm::CmpPredicate order;
  if (!match(update, m_Select(m_Value(), m_Value(x), m_Specific(best))))
    return std::nullopt;
  Value *condition = llvm::cast<llvm::SelectInst>(update)->getCondition();
  if (match(condition, m_FCmp(order, m_Specific(best), m_Specific(x))))
    order = llvm::CmpInst::getSwappedPredicate(order);
  else if (!match(condition, m_FCmp(order, m_Specific(x), m_Specific(best))))
    return std::nullopt;
  if (order == FCMP_OGT || order == FCMP_OGE)
    return Extremum{llvm::Intrinsic::maximumnum, x};
  if (order == FCMP_OLT || order == FCMP_OLE)
    return Extremum{llvm::Intrinsic::minimumnum, x};
  return std::nullopt;
}

/// A reduction's copy starts as an infinity, and its updates never make it a NaN.
bool startsInfinite(Value *value, const Value *update, llvm::SmallPtrSetImpl<Value *> &seen) {
  if (value == update || !seen.insert(value).second)
    return true;
  if (auto *merge = dyn_cast<PHINode>(value))
    return llvm::all_of(merge->incoming_values(),
                        [&](Value *each) { return startsInfinite(each, update, seen); });
  return match(value, llvm::PatternMatch::m_Inf());
}

/// Which of two zeros is the larger depends on their order, so LLVM will not vectorise the usual
/// ways of writing a maximum. Here the order is anybody's guess, and an operation without one does.
void reorderExtrema(Loop &loop) {
  for (PHINode &best : loop.getHeader()->phis()) {
    auto *update = dyn_cast<Instruction>(best.getIncomingValueForBlock(loop.getLoopLatch()));
    const std::optional<Extremum> extremum = update ? Extremum::at(update, &best) : std::nullopt;
    llvm::SmallPtrSet<Value *, 8> seen;
    if (!extremum || !startsInfinite(&best, update, seen))
      continue;
    llvm::IRBuilder<> builder(update);
    update->replaceAllUsesWith(
        builder.CreateBinaryIntrinsic(extremum->operation, &best, extremum->candidate));
    llvm::RecursivelyDeleteTriviallyDeadInstructions(update);
  }
}

} // namespace

llvm::PreservedAnalyses IndependentLoopsPass::run(llvm::Function &function,
                                                  llvm::FunctionAnalysisManager &analyses) {
  std::vector<llvm::BasicBlock *> headers;
  for (Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
    if (findOptionMDForLoop(loop, IndependentLoop))
      headers.push_back(loop->getHeader());
  // Threads would each have a stack, but the iterations of one thread share it.
  if (headers.empty() ||
      llvm::any_of(llvm::instructions(function), llvm::IsaPred<llvm::AllocaInst>))
    return llvm::PreservedAnalyses::all();

  bool hasStrips = false;
  for (llvm::BasicBlock *header : headers) {
    auto &loops = analyses.getResult<llvm::LoopAnalysis>(function);
    auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    Loop &loop = *loops.getLoopFor(header);
    llvm::simplifyLoop(loop.getOutermostLoop(), &dominators, &loops, &evolution, nullptr, nullptr,
                       false);
    llvm::formLCSSARecursively(loop, dominators, &loops, &evolution);
    if (!loop.isLoopSimplifyForm() || !llvm::all_of(loop.blocks(), hasOnlyPlainAccesses))
      continue;
    if (loop.isInnermost()) {
      lanes::declareParallel(loop.getBlocks(), *loop.getLoopLatch()->getTerminator());
      if (optimizations.allow(Optimization::Extrema))
        reorderExtrema(loop);
    } else if (optimizations.allow(Optimization::Lanes) &&
               lanes::runInStrips(loop, evolution, analyses)) {
      analyses.invalidate(function, llvm::PreservedAnalyses::none());
      hasStrips = true;
    }
  }
  if (hasStrips && afterStrips)
    afterStrips->run(function, analyses);
  return llvm::PreservedAnalyses::none();
}

} // namespace ompc
