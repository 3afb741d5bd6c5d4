// In a kernel that it has turned SPMD, OpenMPOpt guards each write of the serial code that is not
// to a thread's own stack. This pass adds what it leaves out:
//
//                                         barrier;
//   if (thread == 0) *count = old + 1;    if (thread == 0) *count = old + 1;
//   barrier;                         ->   barrier;
//   memset(shared, 0, n);                 barrier; if (thread == 0) memset(shared, 0, n); barrier;
//
// Without the barrier before it, thread 0 could overwrite what the others have yet to read.
#include "codegen/pipeline/Passes.h"

#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ompc {
namespace {

using llvm::BasicBlock, llvm::CallInst, llvm::Instruction;

/// The plan has made sure that a write does not choose between the stack and other memory.
bool isOnStack(const llvm::Value *pointer) {
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return llvm::all_of(objects, llvm::IsaPred<llvm::AllocaInst>);
}

void addBarrier(Instruction &before) {
  llvm::IRBuilder<> builder(&before);
  callEntry(builder, Entry::GuardBarrier,
            {llvm::ConstantPointerNull::get(builder.getPtrTy()), builder.getInt32(0)});
}

/// Only OpenMPOpt's guards ask the hardware for the thread's number in serial code.
bool opensGuard(const BasicBlock &block) {
  using namespace llvm::PatternMatch;
  llvm::Value *thread;
  return match(block.getTerminator(),
               m_Br(m_SpecificICmp(llvm::CmpInst::ICMP_EQ, m_Value(thread), m_Zero()),
                    m_BasicBlock(), m_BasicBlock())) &&
         entryCalledBy(thread) == Entry::ThreadInTeam;
}

/// Every thread has a stack of its own, and must keep it up to date. OpenMPOpt may have moved a
/// local there after it has decided to guard its writes.
void unguardStackWrites(BasicBlock &guarded, BasicBlock &after) {
  const auto isGuarded = [&](const llvm::Value *operand) {
    return isa<Instruction>(operand) && cast<Instruction>(operand)->getParent() == &guarded;
  };
  for (Instruction &instruction : llvm::make_early_inc_range(guarded)) {
    const auto *block = dyn_cast<llvm::MemIntrinsic>(&instruction);
    const auto *store = dyn_cast<llvm::StoreInst>(&instruction);
    if ((block || store) && isOnStack(block ? block->getDest() : store->getPointerOperand()) &&
        llvm::none_of(instruction.operand_values(), isGuarded))
      instruction.moveBefore(after.getTerminator()->getIterator());
  }
}

void guard(Instruction &write) {
  addBarrier(write);
  addBarrier(*write.getNextNode());
  llvm::IRBuilder<> builder(&write);
  llvm::Value *isFirst = builder.CreateIsNull(callEntry(builder, Entry::ThreadInTeam));
  write.moveBefore(llvm::SplitBlockAndInsertIfThen(isFirst, &write, false)->getIterator());
}

/// A local that is too large for shared memory, or sized at run time, is still allocated by a call.
void allocateOnce(CallInst &call) {
  const Entry byAll = entryCalledBy(&call) == Entry::AllocateShared ? Entry::AllocateSharedByAll
                                                                    : Entry::FreeSharedByAll;
  call.setCalledFunction(declareEntry(*call.getModule(), byAll));
}

void mend(llvm::Function &kernel) {
  llvm::SmallPtrSet<const BasicBlock *, 16> guarded;
  for (BasicBlock &block : kernel) {
    if (!opensGuard(block))
      continue;
    Instruction &branch = *block.getTerminator();
    addBarrier(branch);
    unguardStackWrites(*branch.getSuccessor(0), *branch.getSuccessor(1));
    guarded.insert(branch.getSuccessor(0));
  }

  std::vector<Instruction *> blockWrites;
  for (Instruction &instruction : llvm::instructions(kernel)) {
    if (guarded.contains(instruction.getParent()))
      continue;
    if (auto *write = dyn_cast<llvm::MemIntrinsic>(&instruction);
        write && !isOnStack(write->getDest()))
      blockWrites.push_back(write);
    if (llvm::is_contained({Entry::AllocateShared, Entry::FreeShared}, entryCalledBy(&instruction)))
      allocateOnce(cast<CallInst>(instruction));
  }
  for (Instruction *write : blockWrites)
    guard(*write);
}

} // namespace

void mendGuards(llvm::Module &module) {
  for (llvm::Function *kernel : Reach(module).kernels)
    if (configurationOf(*kernel).executionMode == abi::GenericTurnedSpmd)
      mend(*kernel);
}

} // namespace ompc
