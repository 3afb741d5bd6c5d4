// Lets device code call an `indirect` function through its address on the host:
//
//   call void %f()   ->   %own = select (%f == on.host), @function, %f
//                         call void %own()
//
// Only the whole program shows which functions are `indirect`. One without any pays nothing.
#include "codegen/pipeline/Passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ompc {

/// `void *translate(void *function)`, which leaves any other address as it is.
static llvm::Function *emitTranslation(llvm::Module &module,
                                       llvm::ArrayRef<llvm::GlobalVariable *> pairs) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Type *pointer = builder.getPtrTy();
  auto *translate =
      llvm::Function::Create(llvm::FunctionType::get(pointer, pointer, false),
                             llvm::GlobalValue::InternalLinkage, "device_function", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", translate));
  llvm::Value *address = translate->getArg(0);
  for (llvm::GlobalVariable *pair : pairs)
    address = builder.CreateSelect(
        builder.CreateICmpEQ(translate->getArg(0), builder.CreateLoad(pointer, pair, "on.host")),
        pair->getInitializer()->getAggregateElement(1), address);
  builder.CreateRet(address);
  return translate;
}

void translateIndirectCalls(llvm::Module &module) {
  llvm::SmallVector<llvm::GlobalVariable *> pairs;
  for (llvm::GlobalVariable &variable : module.globals())
    if (variable.getName().starts_with(IndirectPrefix))
      pairs.push_back(&variable);
  if (pairs.empty())
    return;
  llvm::Function *translate = emitTranslation(module, pairs);
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      auto *call = dyn_cast<llvm::CallInst>(&instruction);
      // The checker asks about the address that will be called.
      const bool asks = entryCalledBy(&instruction) == Entry::CheckCallee;
      if (!asks && !(call && call->isIndirectCall()))
        continue;
      llvm::Use &callee = asks ? call->getArgOperandUse(1) : call->getCalledOperandUse();
      callee.set(llvm::IRBuilder<>(call).CreateCall(translate, callee.get()));
    }
}

} // namespace ompc
