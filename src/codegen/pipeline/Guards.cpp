// OpenMPOpt makes a guard of these blocks, which it always names so:
//
//   region.check.tid:  if (thread == 0)
//   region.guarded:      the writes
//   region.barrier:    barrier
//   region.exit:
#include "codegen/pipeline/Passes.h"

#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ompc {

using llvm::BasicBlock, llvm::Instruction;

constexpr llvm::StringRef Mark = "ompc.block.write";

static bool isOnStack(const llvm::Value *pointer) {
  llvm::SmallVector<const llvm::Value *> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return llvm::all_of(objects, llvm::IsaPred<llvm::AllocaInst>);
}

void markBlockWrites(llvm::Function &kernel) {
  for (Instruction &instruction : llvm::instructions(kernel)) {
    auto *write = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
    if (!write || isOnStack(write->getDest()))
      continue;
    llvm::IRBuilder<> builder(write);
    llvm::MDNode *pair = llvm::MDNode::getDistinct(kernel.getContext(), {});
    write->setMetadata(Mark, pair);
    // A store of undef tells the optimiser nothing about the memory.
    builder
        .CreateStore(llvm::UndefValue::get(builder.getInt8Ty()), write->getRawDest(),
                     /*isVolatile=*/true)
        ->setMetadata(Mark, pair);
  }
}

static void replaceMarks(llvm::Function &kernel) {
  llvm::MapVector<llvm::MDNode *, std::pair<Instruction *, Instruction *>> pairs;
  for (Instruction &instruction : llvm::instructions(kernel))
    if (llvm::MDNode *pair = instruction.getMetadata(Mark))
      (llvm::isa<llvm::StoreInst>(instruction) ? pairs[pair].first : pairs[pair].second) =
          &instruction;
  for (const auto &[mark, write] : llvm::make_second_range(pairs)) {
    if (write)
      write->setMetadata(Mark, nullptr);
    if (mark && write && mark->getParent()->getName().starts_with("region.guarded"))
      write->moveBefore(mark->getIterator());
    if (mark)
      mark->eraseFromParent();
  }
}

/// Every thread has a stack of its own, and must keep it up to date.
static void unguardStackWrites(BasicBlock &guarded, BasicBlock &barrier) {
  for (Instruction &instruction : llvm::make_early_inc_range(guarded)) {
    const auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
    const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    const auto isLocal = [&](const llvm::Value *operand) {
      return llvm::isa<Instruction>(operand) &&
             llvm::cast<Instruction>(operand)->getParent() == &guarded;
    };
    if ((block || store) && isOnStack(block ? block->getDest() : store->getPointerOperand()) &&
        llvm::none_of(instruction.operand_values(), isLocal))
      instruction.moveBefore(barrier.getTerminator()->getIterator());
  }
}

/// A local that is too large for shared memory, or sized at run time, is left without any guard.
static void allocateOnce(llvm::Function &kernel) {
  for (Instruction &instruction : llvm::instructions(kernel)) {
    auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    llvm::StringRef name = call ? call->getCalledOperand()->getName() : "";
    if ((name == "__kmpc_alloc_shared" || name == "__kmpc_free_shared") &&
        !call->getParent()->getName().starts_with("region.guarded")) {
      name.consume_front("__kmpc_");
      call->setCalledFunction(kernel.getParent()->getOrInsertFunction(
          ("__ompc_" + name + "_by_all").str(), call->getFunctionType()));
      call->setConvergent();
    }
  }
}

void mendGuards(llvm::Function &kernel) {
  replaceMarks(kernel);
  if (isGenericKernel(kernel))
    return;
  allocateOnce(kernel);
  for (BasicBlock &check : kernel) {
    if (!check.getName().starts_with("region.check.tid"))
      continue;
    BasicBlock &guarded = *check.getTerminator()->getSuccessor(0),
               &barrier = *check.getTerminator()->getSuccessor(1);
    // There is a barrier after the writes, but none before. Thread 0 could overwrite a value that
    // the others have yet to read, as in `old = *count; *count = old + 1;`.
    const auto existing = llvm::find_if(barrier, llvm::IsaPred<llvm::CallInst>);
    Instruction *before = existing->clone();
    before->insertBefore(check.getTerminator()->getIterator());
    unguardStackWrites(guarded, barrier);
  }
}

} // namespace ompc
