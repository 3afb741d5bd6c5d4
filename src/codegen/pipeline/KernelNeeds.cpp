// Tells the host runtime what each kernel needs of it, by symbols that it can look up.
//
//   @scale_decl_tgt_ref_ptr = ...              the same, and
//   define ptx_kernel void @k() {        ->    @k_needs_scale_decl_tgt_ref_ptr = protected global
//     load ptr, ptr @scale_decl_tgt_ref_ptr
#include "codegen/pipeline/Passes.h"

#include "abi/Program.h"

namespace ompc {

static void markNeed(llvm::Function &kernel, llvm::StringRef need) {
  llvm::Module &module = *kernel.getParent();
  llvm::Constant *byte = llvm::IRBuilder<>(module.getContext()).getInt8(0);
  auto *mark = new llvm::GlobalVariable(
      module, byte->getType(), false, llvm::GlobalValue::ExternalLinkage, byte,
      abi::needOf(kernel.getName(), need), nullptr, llvm::GlobalValue::NotThreadLocal,
      module.getDataLayout().getDefaultGlobalsAddressSpace());
  mark->setVisibility(llvm::GlobalValue::ProtectedVisibility);
}

void markLinkedVariables(llvm::Module &module) {
  const Reach reach(module);
  for (llvm::Function *kernel : reach.kernels)
    for (const llvm::GlobalVariable *variable : Reach::variablesOf(reach.from(kernel)))
      if (variable->getName().ends_with(abi::LinkPointerSuffix))
        markNeed(*kernel, variable->getName());
}

void markGpuServices(llvm::Module &module) {
  const Reach reach(module);
  for (llvm::Function *kernel : reach.kernels)
    if (reach.from(kernel).contains(findEntry(module, Entry::LogPrint)))
      markNeed(*kernel, abi::PrintNeed);
}

} // namespace ompc
