// Keeps atomic instructions away from a thread's stack, where PTX does not allow them:
//
//   atomicrmw add ptr %p, i32 1   ->   if (isspacep.local(%p)) load, add, store;
//                                      else atomicrmw add ptr %p, i32 1
//
// No other thread can reach that stack, so a plain access there is as good. The test is left out
// where the address can be followed to its object.
#include "codegen/machine/Adaptations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace ompc {
namespace {

using llvm::Instruction, llvm::Value;

bool isOffTheStack(const Value *object) {
  const auto *argument = dyn_cast<llvm::Argument>(object);
  return isa<llvm::Constant>(object) || (argument && argument->getParent()->hasKernelCallingConv());
}

void makePlain(Instruction &access) {
  if (auto *update = dyn_cast<llvm::AtomicRMWInst>(&access))
    llvm::lowerAtomicRMWInst(update);
  else if (auto *swap = dyn_cast<llvm::AtomicCmpXchgInst>(&access))
    llvm::lowerAtomicCmpXchgInst(swap);
  else if (auto *load = dyn_cast<llvm::LoadInst>(&access))
    load->setAtomic(llvm::AtomicOrdering::NotAtomic);
  else
    cast<llvm::StoreInst>(access).setAtomic(llvm::AtomicOrdering::NotAtomic);
}

void chooseAtRunTime(Instruction &access, Value *address) {
  llvm::IRBuilder<> builder(&access);
  Value *isOnStack =
      builder.CreateIntrinsic(llvm::Intrinsic::nvvm_isspacep_local, {address}, {}, "is.on.stack");
  Instruction *onStack = nullptr, *elsewhere = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(isOnStack, access.getIterator(), &onStack, &elsewhere);

  Instruction *plain = access.clone();
  plain->insertBefore(onStack->getIterator());
  if (!access.use_empty()) {
    llvm::PHINode *result = llvm::PHINode::Create(access.getType(), 2, "", access.getIterator());
    access.replaceAllUsesWith(result);
    result->addIncoming(plain, onStack->getParent());
    result->addIncoming(&access, elsewhere->getParent());
  }
  access.moveBefore(elsewhere->getIterator());
  makePlain(*plain);
}

void lower(Instruction &access) {
  Value *address = access.getOperand(isa<llvm::StoreInst>(access) ? 1 : 0);
  llvm::SmallVector<const Value *> objects;
  llvm::getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  if (llvm::all_of(objects, llvm::IsaPred<llvm::AllocaInst>))
    makePlain(access);
  else if (address->getType()->getPointerAddressSpace() == 0 &&
           !llvm::all_of(objects, isOffTheStack))
    chooseAtRunTime(access, address);
}

} // namespace

void lowerStackAtomics(llvm::Module &module) {
  std::vector<Instruction *> accesses;
  bool usesStack = false;
  for (llvm::Function &function : module)
    for (Instruction &instruction : llvm::instructions(function)) {
      usesStack |= isa<llvm::AllocaInst>(instruction);
      if (instruction.isAtomic() && !isa<llvm::FenceInst>(instruction))
        accesses.push_back(&instruction);
    }
  if (usesStack)
    for (Instruction *access : accesses)
      lower(*access);
}

} // namespace ompc
