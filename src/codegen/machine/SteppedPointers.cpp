// For NVIDIA, LLVM keeps a loop's counters in 32 bits, and so must widen a subscript in each round.
// If the subscript cannot overflow and grows in even steps, the address itself can take them:
//
//   for (int k = 0; k < n; k++)    ->    for (int k = 0, *p = b + j; k < n; k++, p += n)
//     sum += b[k * n + j];                 sum += *p;
#include "codegen/machine/SteppedPointers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace ompc {

using llvm::SCEV, llvm::Value;

/// The value in 64 bits, as far as its arithmetic has promised not to overflow.
static const SCEV *widened(Value *value, const llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                           unsigned depth = 0) {
  using namespace llvm::PatternMatch;
  constexpr unsigned Deepest = 8;
  const auto part = [&](Value *each) { return widened(each, loop, evolution, depth + 1); };
  Value *a, *b;
  if (!loop.isLoopInvariant(value) && depth < Deepest) {
    if (match(value, m_NSWAdd(m_Value(a), m_Value(b))))
      return evolution.getAddExpr(part(a), part(b));
    if (match(value, m_NSWSub(m_Value(a), m_Value(b))))
      return evolution.getMinusSCEV(part(a), part(b));
    if (match(value, m_NSWMul(m_Value(a), m_Value(b))))
      return evolution.getMulExpr(part(a), part(b));
  }
  return evolution.getSignExtendExpr(evolution.getSCEV(value),
                                     llvm::Type::getInt64Ty(value->getContext()));
}

/// ptxas folds this into each addition of it. LLVM would make a shift of it, which takes two.
static Value *wideProduct(llvm::IRBuilder<> &builder, Value *narrow, bool isSigned,
                          uint32_t factor) {
  llvm::Type *word = builder.getInt32Ty();
  llvm::InlineAsm *instruction = llvm::InlineAsm::get(
      llvm::FunctionType::get(builder.getInt64Ty(), {word, word}, false),
      isSigned ? "mul.wide.s32 $0, $1, $2;" : "mul.wide.u32 $0, $1, $2;", "=l,r,n", false);
  llvm::CallInst *call = builder.CreateCall(
      instruction, {builder.CreateIntCast(narrow, word, isSigned), builder.getInt32(factor)});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  return call;
}

static bool stepAddress(llvm::GetElementPtrInst &address, const llvm::Loop &loop,
                        llvm::ScalarEvolution &evolution) {
  using namespace llvm::PatternMatch;
  Value *subscript;
  if (address.getNumIndices() != 1 || !address.getSourceElementType()->isSingleValueType() ||
      !loop.isLoopInvariant(address.getPointerOperand()) ||
      !match(address.getOperand(1), m_SExtLike(m_Value(subscript))) ||
      !subscript->getType()->isIntegerTy(32) || llvm::isa<llvm::PHINode>(subscript))
    return false;
  const auto *steps = llvm::dyn_cast<llvm::SCEVAddRecExpr>(widened(subscript, loop, evolution));
  llvm::SCEVExpander expander(evolution, "stepped");
  llvm::Instruction *before = loop.getLoopPreheader()->getTerminator();
  // One instruction adds a step of 32 bits. A constant one becomes an offset, and needs none.
  if (!steps || steps->getLoop() != &loop || !steps->isAffine() ||
      !llvm::isa<llvm::SCEVSignExtendExpr, llvm::SCEVZeroExtendExpr>(steps->getOperand(1)) ||
      !expander.isSafeToExpand(steps))
    return false;

  Value *first = expander.expandCodeFor(steps->getStart(), nullptr, before);
  const auto *extension = llvm::cast<llvm::SCEVCastExpr>(steps->getOperand(1));
  Value *step = expander.expandCodeFor(extension->getOperand(), nullptr, before);
  llvm::Type *element = address.getSourceElementType();
  llvm::IRBuilder<> builder(loop.getHeader(), loop.getHeader()->begin());
  llvm::PHINode *pointer = builder.CreatePHI(address.getType(), 2, "stepped");
  builder.SetInsertPoint(before);
  pointer->addIncoming(builder.CreateGEP(element, address.getPointerOperand(), first),
                       before->getParent());
  step = wideProduct(builder, step, llvm::isa<llvm::SCEVSignExtendExpr>(extension),
                     address.getDataLayout().getTypeAllocSize(element));
  builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
  pointer->addIncoming(builder.CreatePtrAdd(pointer, step), loop.getLoopLatch());
  address.replaceAllUsesWith(pointer);
  return true;
}

llvm::PreservedAnalyses SteppedPointersPass::run(llvm::Function &function,
                                                 llvm::FunctionAnalysisManager &analyses) {
  // Each takes two registers.
  constexpr unsigned MostPointers = 4;
  auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  bool isChanged = false;
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->isLoopSimplifyForm())
      continue;
    unsigned pointers = 0;
    for (llvm::BasicBlock *block : loop->blocks())
      for (llvm::Instruction &each : *block)
        if (auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&each))
          pointers += pointers < MostPointers && stepAddress(*address, *loop, evolution);
    isChanged |= pointers > 0;
  }
  return isChanged ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace ompc
