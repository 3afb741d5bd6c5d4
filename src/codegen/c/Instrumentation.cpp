// What the tools' instrumentations have in common.
#include "codegen/c/ModuleEmitter.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {

void handTablesTo(ModuleEmitter &module, Entry entry, llvm::ArrayRef<llvm::Constant *> first,
                  llvm::ArrayRef<llvm::Constant *> second) {
  llvm::LLVMContext &context = module.module.getContext();
  llvm::Function *constructor =
      module.createFunction("tables", llvm::FunctionType::get(module.builder.getVoidTy(), false));
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "entry", constructor));
  llvm::SmallVector<llvm::Value *> arguments;
  for (const llvm::ArrayRef<llvm::Constant *> rows : {first, second}) {
    llvm::Constant *all = llvm::ConstantStruct::getAnon(context, rows);
    arguments.push_back(new llvm::GlobalVariable(module.module, all->getType(), true,
                                                 llvm::GlobalValue::PrivateLinkage, all, "table"));
    arguments.push_back(builder.getInt64(rows.size()));
  }
  callEntry(builder, entry, arguments);
  builder.CreateRetVoid();
  llvm::appendToGlobalCtors(module.module, constructor, /*Priority=*/100);
}

} // namespace ompc
