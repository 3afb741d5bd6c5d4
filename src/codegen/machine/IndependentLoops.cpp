// Carries out the plan's liberty to treat a loop's iterations as independent. LLVM vectorises
// innermost loops only, and only where it can prove that to be safe. An innermost loop gets the
// proof. One with a loop inside has several of its iterations interleaved (unroll and jam):
//
//   for (i...) {                              for (i += 8...) {
//     for (k...) s += a[i][k] * b[k];    ->     for (k...) { s0 += a[i][k] * b[k]; ... s7 += ...; }
//     c[i] = s;                                 c[i] = s0; ... c[i + 7] = s7;
//
// Either keeps the order within an iteration, and needs an iteration's own locals in registers.
#include "codegen/machine/IndependentLoops.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

namespace ompc {
namespace {

using llvm::dyn_cast, llvm::isa;
using llvm::Instruction, llvm::Loop, llvm::PHINode, llvm::Value;

std::vector<Instruction *> memoryAccessesOf(const Loop &loop) {
  std::vector<Instruction *> accesses;
  for (llvm::BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.mayReadOrWriteMemory() && !isa<llvm::NoAliasScopeDeclInst>(instruction))
        accesses.push_back(&instruction);
  return accesses;
}

/// Threads may order their accesses with any other kind.
bool isPlainAccess(const Instruction *access) {
  return isa<llvm::LoadInst, llvm::StoreInst>(access) && !access->isAtomic() &&
         !access->isVolatile();
}

void declareParallel(Loop &loop) {
  llvm::LLVMContext &context = loop.getHeader()->getContext();
  llvm::MDNode *group = llvm::MDNode::getDistinct(context, {});
  for (Instruction *access : memoryAccessesOf(loop))
    access->setMetadata(llvm::LLVMContext::MD_access_group, group);
  llvm::MDNode *property = llvm::MDNode::get(
      context, {llvm::MDString::get(context, "llvm.loop.parallel_accesses"), group});
  loop.setLoopID(llvm::makePostTransformationMetadata(context, loop.getLoopID(), {}, {property}));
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

/// Three blocks: one before the inner loop, the inner loop, and one after. The inner loop is as
/// long in every iteration, and the outer one carries nothing but counters. LLVM's own test would
/// go on to look for dependences, and find possible ones between any two pointers.
bool canJam(Loop &outer, llvm::ScalarEvolution &evolution) {
  if (outer.getSubLoops().size() != 1 || outer.getNumBlocks() != 3)
    return false;
  Loop &inner = *outer.getSubLoops().front();
  const auto isCounter = [&](PHINode &carried) {
    const auto *next =
        dyn_cast<Instruction>(carried.getIncomingValueForBlock(outer.getLoopLatch()));
    return next && isa<llvm::BinaryOperator, llvm::GetElementPtrInst>(next) &&
           llvm::all_of(next->operand_values(), [&](const Value *operand) {
             return operand == &carried || outer.isLoopInvariant(operand);
           });
  };
  return inner.getLoopPreheader() == outer.getHeader() &&
         inner.getExitBlock() == outer.getLoopLatch() &&
         outer.getExitingBlock() == outer.getLoopLatch() &&
         llvm::hasIterationCountInvariantInParent(&inner, evolution) &&
         llvm::all_of(outer.getHeader()->phis(), isCounter);
}

/// How many iterations of the outer loop to interleave: a vector's worth, if the inner loop is
/// short and waits on a floating-point recurrence that it may not regroup. Otherwise 1.
unsigned jamWidth(const Loop &inner, const llvm::TargetTransformInfo &machine) {
  constexpr unsigned LongestBody = 48, FewestLanes = 8;
  if (inner.getHeader()->sizeWithoutDebug() > LongestBody)
    return 1;
  for (const PHINode &recurrence : inner.getHeader()->phis()) {
    const auto *update =
        dyn_cast<llvm::FPMathOperator>(recurrence.getIncomingValueForBlock(inner.getHeader()));
    if (recurrence.getType()->isFloatingPointTy() && update && !update->hasAllowReassoc())
      return std::max<unsigned>(FewestLanes, machine.getRegisterBitWidth(
                                                 llvm::TargetTransformInfo::RGK_FixedWidthVector) /
                                                 recurrence.getType()->getScalarSizeInBits());
  }
  return 1;
}

void jam(Loop &loop, llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  auto &machine = analyses.getResult<llvm::TargetIRAnalysis>(function);
  Loop &inner = *loop.getSubLoops().front();
  const unsigned width = jamWidth(inner, machine);
  auto &loops = analyses.getResult<llvm::LoopAnalysis>(function);
  auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  const unsigned tripCount = evolution.getSmallConstantTripCount(&loop);
  if (width == 1 || (tripCount && tripCount <= width))
    return;
  llvm::UnrollAndJamLoop(&loop, width, tripCount, evolution.getSmallConstantTripMultiple(&loop),
                         /*UnrollRemainder=*/false, &loops, &evolution, &dominators,
                         &analyses.getResult<llvm::AssumptionAnalysis>(function), &machine,
                         &analyses.getResult<llvm::OptimizationRemarkEmitterAnalysis>(function));

  // With one counter for all the copies, their accesses are seen to be equal or adjacent.
  llvm::SmallVector<llvm::WeakTrackingVH> replaced;
  llvm::SCEVExpander(evolution, "jammed").replaceCongruentIVs(&inner, &dominators, replaced);
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

} // namespace

llvm::PreservedAnalyses IndependentLoopsPass::run(llvm::Function &function,
                                                  llvm::FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<llvm::LoopAnalysis>(function);
  auto marked = loops.getLoopsInPreorder();
  llvm::erase_if(marked, [](Loop *loop) { return !findOptionMDForLoop(loop, IndependentLoop); });
  // Threads would each have a stack, but the iterations of one thread share it.
  if (marked.empty() || llvm::any_of(llvm::instructions(function), [](const Instruction &each) {
        return isa<llvm::AllocaInst>(each);
      }))
    return llvm::PreservedAnalyses::all();

  auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  for (Loop *loop : marked) {
    llvm::simplifyLoop(loop, &dominators, &loops, &evolution, nullptr, nullptr, false);
    llvm::formLCSSARecursively(*loop, dominators, &loops, &evolution);
    if (!loop->isLoopSimplifyForm() || !llvm::all_of(memoryAccessesOf(*loop), isPlainAccess))
      continue;
    if (loop->isInnermost()) {
      declareParallel(*loop);
      if (optimizations.allow(Optimization::Extrema))
        reorderExtrema(*loop);
    } else if (optimizations.allow(Optimization::Jam) && canJam(*loop, evolution)) {
      jam(*loop, function, analyses);
    }
  }
  return llvm::PreservedAnalyses::none();
}

} // namespace ompc
