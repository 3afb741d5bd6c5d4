// A GPU's thread cannot reach another's stack. The plan keeps the main thread's variables off it,
// and this pass does the same for what has no name: temporaries, variadic arguments and `alloca`.
//
//   %pair = alloca %struct.pair          %pair = call ptr @__ompc_chain_allocate(%chain, 8)
//   store ptr %pair, ptr @seen      ->   store ptr %pair, ptr @seen
//                                        call void @__ompc_chain_free(%chain)
#include "codegen/pipeline/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ompc {
namespace {

using llvm::AllocaInst, llvm::CallInst, llvm::Function, llvm::Instruction, llvm::Value;

/// Follows an address through the code, and through variables on the stack, until it is put where
/// another thread could find it.
bool mayReachWorkers(AllocaInst &slot) {
  llvm::SetVector<Value *> copies;
  copies.insert(&slot);
  for (size_t next = 0; next < copies.size(); ++next)
    for (llvm::Use &use : copies[next]->uses()) {
      llvm::User *user = use.getUser();
      if (auto *store = dyn_cast<llvm::StoreInst>(user)) {
        if (use.getOperandNo() != 0)
          continue;
        Value *holder = store->getPointerOperand()->stripPointerCasts();
        if (!isa<AllocaInst>(holder))
          return true;
        for (llvm::User *reader : store->getPointerOperand()->users())
          if (isa<llvm::LoadInst>(reader))
            copies.insert(reader);
          else if (!isa<llvm::StoreInst>(reader) ||
                   reader->getOperand(0) == store->getPointerOperand())
            return true;
      } else if (auto *call = dyn_cast<CallInst>(user)) {
        Function *callee = call->getCalledFunction();
        if (!callee)
          return true;
        if (!callee->isDeclaration() && use.getOperandNo() < callee->arg_size())
          copies.insert(callee->getArg(use.getOperandNo()));
        else if (call->getType()->isPointerTy())
          copies.insert(call);
      } else if (isa<llvm::ReturnInst>(user)) {
        copies.insert_range(cast<Instruction>(user)->getFunction()->users());
      } else if (!isa<llvm::LoadInst, llvm::CmpInst>(user)) {
        copies.insert(user);
      }
    }
  return false;
}

/// The slots go to the heap, in a chain that the function frees as it returns.
void moveToHeap(Function &function, llvm::ArrayRef<AllocaInst *> slots) {
  llvm::Module &module = *function.getParent();
  llvm::IRBuilder<> builder(&function.getEntryBlock().front());
  llvm::PointerType *pointer = builder.getPtrTy();
  Value *chain =
      builder.CreateAddrSpaceCast(builder.CreateAlloca(pointer, nullptr, "chain"), pointer);
  Instruction *start = builder.CreateStore(llvm::ConstantPointerNull::get(pointer), chain);
  // All threads run a kernel's first block, and the main thread alone its first successor.
  start = function.hasKernelCallingConv()
              ? &*function.getEntryBlock().getTerminator()->getSuccessor(0)->getFirstInsertionPt()
              : start->getNextNode();
  for (AllocaInst *slot : slots) {
    builder.SetInsertPoint(slot->isStaticAlloca() ? start : slot);
    Value *bytes = builder.CreateMul(
        builder.CreateZExt(slot->getArraySize(), builder.getInt64Ty()),
        builder.getInt64(module.getDataLayout().getTypeAllocSize(slot->getAllocatedType())));
    Value *memory =
        callEntry(builder, Entry::AllocateInChain,
                  {chain, bytes, builder.getInt64(slot->getAlign().value())}, slot->getName());
    // AMD's stack has an address space of its own, from which the front end casts at once.
    for (llvm::User *user : llvm::to_vector(slot->users()))
      if (isa<llvm::AddrSpaceCastInst>(user))
        user->replaceAllUsesWith(memory);
    if (slot->getType() == pointer)
      slot->replaceAllUsesWith(memory);
  }
  for (llvm::BasicBlock &block : function) {
    builder.SetInsertPoint(block.getTerminator());
    if (isa<llvm::ReturnInst>(block.getTerminator()))
      callEntry(builder, Entry::FreeChain, chain);
  }
}

} // namespace

void moveSharedTemporaries(llvm::Module &module) {
  Function *fork = findEntry(module, Entry::Parallel);
  if (!fork)
    return;
  const Reach reach(module);
  const Functions forking = reach.leadingTo(fork, Reach::SameThread);
  for (Function *function : reach.serialCode()) {
    llvm::SmallVector<AllocaInst *> slots;
    for (Instruction &instruction : llvm::instructions(*function))
      if (auto *slot = dyn_cast<AllocaInst>(&instruction);
          slot && forking.contains(function) && mayReachWorkers(*slot))
        slots.push_back(slot);
    if (!slots.empty())
      moveToHeap(*function, slots);
  }
}

} // namespace ompc
