// Writes an abi::Program, and the constructor that hands it to the host runtime.
#include "codegen/machine/Registration.h"

#include <llvm/Frontend/Offloading/Utility.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace ompc {

using llvm::Constant, llvm::ConstantStruct;

static llvm::GlobalVariable *define(llvm::Module &module, const llvm::Twine &name,
                                    Constant *value) {
  auto *variable = new llvm::GlobalVariable(module, value->getType(), true,
                                            llvm::GlobalValue::InternalLinkage, value, name);
  variable->setAlignment(llvm::Align(16));
  return variable;
}

static llvm::Function *caller(llvm::Module &module, const llvm::Twine &name,
                              llvm::ArrayRef<Entry> entries, Constant *program) {
  llvm::IRBuilder<> builder(module.getContext());
  auto *function = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                          llvm::GlobalValue::InternalLinkage, name, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", function));
  for (const Entry entry : entries)
    if (entry != Entry::None)
      callEntry(builder, entry, program);
  builder.CreateRetVoid();
  return function;
}

static void defineExecutable(llvm::Module &module, Constant *program) {
  llvm::SmallVector<Constant *> fields = {program};
  for (const char *name : {"__dso_handle", "__fini_array_start", "__fini_array_end"}) {
    auto *fromLinker = new llvm::GlobalVariable(
        module, program->getType(), true, llvm::GlobalValue::ExternalWeakLinkage, nullptr, name);
    fromLinker->setVisibility(llvm::GlobalValue::HiddenVisibility);
    fields.push_back(fromLinker);
  }
  define(module, "__ompc_executable", ConstantStruct::getAnon(fields))
      ->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

std::unique_ptr<llvm::Module> emitRegistration(llvm::LLVMContext &context,
                                               llvm::ArrayRef<DeviceImage> images, Entry toolStart,
                                               bool isLibrary) {
  auto module = std::make_unique<llvm::Module>("ompc-registration", context);
  module->setTargetTriple(Target().triple());
  module->setDataLayout(module->getTargetTriple().computeDataLayout());
  module->setPICLevel(llvm::PICLevel::BigPIC);
  llvm::IRBuilder<> builder(context);
  const auto text = [&](llvm::StringRef bytes, const llvm::Twine &name) {
    return define(*module, name, llvm::ConstantDataArray::getString(context, bytes));
  };

  // Devices are numbered in the order of their images, and a real GPU should be the default.
  llvm::SmallVector<Constant *> records;
  for (const bool isHardware : {true, false})
    for (const DeviceImage &image : images)
      if (image.target.isHardwareGpu() == isHardware)
        records.push_back(ConstantStruct::getAnon(
            {text(image.target.name, "device"), text(image.bytes, "image." + image.target.name),
             builder.getInt64(image.bytes.size()), builder.getInt64(0)}));
  const auto [entries, entriesEnd] = llvm::offloading::getOffloadEntryArray(*module);

  // Each region refers to this name, so that only ompc's link can make a program of it.
  llvm::GlobalVariable *program = define(
      *module, "__ompc_hosted_device",
      ConstantStruct::getAnon({define(*module, "images", ConstantStruct::getAnon(context, records)),
                               builder.getInt64(records.size()), entries, entriesEnd}));
  program->setLinkage(llvm::GlobalValue::ExternalLinkage);
  program->setVisibility(llvm::GlobalValue::HiddenVisibility);

  // The user's own priorities start at 101.
  constexpr int Outermost = 1;
  llvm::appendToGlobalCtors(
      *module, caller(*module, "start", {toolStart, Entry::Register}, program), Outermost);
  if (isLibrary)
    llvm::appendToGlobalDtors(*module, caller(*module, "end", Entry::Unregister, program),
                              Outermost);
  else
    defineExecutable(*module, program);
  return module;
}

} // namespace ompc
