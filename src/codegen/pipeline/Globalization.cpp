// Finds the functions that a main thread can run, and rewrites __kmpc_alloc_shared in the others.
#include "codegen/pipeline/Passes.h"

#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ompc {

using llvm::CallInst, llvm::Function;

static bool calls(const llvm::User *user, llvm::StringRef name) {
  const auto *call = llvm::dyn_cast<CallInst>(user);
  return call && call->getCalledOperand()->getName() == name;
}

/// Handing a function to the runtime as a parallel region does not count.
static bool hasUnknownCallers(const Function &function) {
  return !function.hasLocalLinkage() || llvm::any_of(function.uses(), [](const llvm::Use &use) {
    const auto *call = llvm::dyn_cast<CallInst>(use.getUser());
    return !(call && call->isCallee(&use)) && !calls(use.getUser(), "__kmpc_parallel_60");
  });
}

llvm::SetVector<Function *> serialFunctions(llvm::Module &module) {
  llvm::SetVector<Function *> serial;
  for (Function &function : module)
    if (function.hasKernelCallingConv() ? isGenericKernel(function) : hasUnknownCallers(function))
      serial.insert(&function);
  for (size_t next = 0; next < serial.size(); ++next)
    for (llvm::Instruction &instruction : llvm::instructions(*serial[next]))
      if (const auto *call = llvm::dyn_cast<CallInst>(&instruction);
          call && call->getCalledFunction())
        serial.insert(call->getCalledFunction());
  return serial;
}

void returnLocalsToStack(llvm::Module &module) {
  Function *allocate = module.getFunction("__kmpc_alloc_shared");
  if (!allocate)
    return;
  const llvm::SetVector<Function *> serial = serialFunctions(module);
  for (llvm::User *user : llvm::make_early_inc_range(allocate->users())) {
    auto *allocation = llvm::cast<CallInst>(user);
    const auto *bytes = llvm::dyn_cast<llvm::ConstantInt>(allocation->getArgOperand(0));
    if (!bytes || serial.contains(allocation->getFunction()))
      continue;
    for (llvm::User *release : llvm::make_early_inc_range(allocation->users()))
      if (calls(release, "__kmpc_free_shared"))
        llvm::cast<CallInst>(release)->eraseFromParent();

    llvm::IRBuilder<> builder(&allocation->getFunction()->getEntryBlock().front());
    llvm::AllocaInst *slot =
        builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes->getZExtValue()));
    slot->setAlignment(allocation->getRetAlign().valueOrOne());
    slot->takeName(allocation);
    allocation->replaceAllUsesWith(builder.CreateAddrSpaceCast(slot, builder.getPtrTy()));
    allocation->eraseFromParent();
  }
}

} // namespace ompc
