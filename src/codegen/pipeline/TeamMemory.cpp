// The plan sees one file, so it gives a local the team's memory wherever a main thread might run
// its function. Only the link knows whether one does, and what else a kernel keeps in shared
// memory.
//
//   %x = call ptr @__kmpc_alloc_shared(i64 4)        %x = alloca [4 x i8]
//   ...                                         ->   ...
//   call void @__kmpc_free_shared(ptr %x, i64 4)
//
// The two mean the same if only threads of a parallel region run the function, for their own
// parallel regions stay on the same thread.
#include "codegen/pipeline/Passes.h"

#include "codegen/pipeline/KernelEnvironment.h"

namespace ompc {

using llvm::CallInst, llvm::Function;

static void moveToStack(CallInst &allocation, uint64_t bytes) {
  for (llvm::User *user : llvm::make_early_inc_range(allocation.users()))
    if (entryCalledBy(user) == Entry::FreeShared)
      cast<CallInst>(user)->eraseFromParent();
  llvm::IRBuilder<> builder(&allocation.getFunction()->getEntryBlock().front());
  llvm::AllocaInst *slot = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes));
  slot->setAlignment(allocation.getRetAlign().valueOrOne());
  slot->takeName(&allocation);
  allocation.replaceAllUsesWith(builder.CreateAddrSpaceCast(slot, builder.getPtrTy()));
  allocation.eraseFromParent();
}

void returnLocalsToStack(llvm::Module &module) {
  const Functions serial = Reach(module).serialCode();
  for (CallInst *allocation : callsOf(module, Entry::AllocateShared))
    if (const auto *bytes = dyn_cast<llvm::ConstantInt>(allocation->getArgOperand(0));
        bytes && !serial.contains(allocation->getFunction()))
      moveToStack(*allocation, bytes->getZExtValue());
}

// OpenMPOpt keeps to the budget, but counts only what it moves itself. It leaves a local on the
// heap if its size is no constant, and a `freeze` hides that.
void budgetSharedMemory(llvm::Module &module) {
  const Reach reach(module);
  llvm::DenseMap<Function *, uint64_t> taken;
  for (Function *kernel :
       llvm::make_filter_range(reach.kernels, [](auto *k) { return isGenericKernel(*k); }))
    for (const llvm::GlobalVariable *variable : Reach::variablesOf(reach.from(kernel)))
      if (variable->getAddressSpace() == SharedAddressSpace)
        taken[kernel] += module.getDataLayout().getTypeAllocSize(variable->getValueType());

  for (CallInst *allocation : callsOf(module, Entry::AllocateShared)) {
    auto *bytes = dyn_cast<llvm::ConstantInt>(allocation->getArgOperand(0));
    const auto used = taken.find(allocation->getFunction());
    if (!bytes || used == taken.end())
      continue;
    if (used->second + bytes->getZExtValue() <= SharedMemoryBudget)
      used->second += bytes->getZExtValue();
    else
      allocation->setArgOperand(0, new llvm::FreezeInst(bytes, "bytes", allocation->getIterator()));
  }
}

} // namespace ompc
