// Tells the host runtime what each kernel needs of it, by symbols that it can look up.
//
//   @scale_decl_tgt_ref_ptr = ...              the same, and
//   define ptx_kernel void @k() {        ->    @k_needs_scale_decl_tgt_ref_ptr = protected global
//     load ptr, ptr @scale_decl_tgt_ref_ptr
#include "codegen/pipeline/Passes.h"

#include "abi/Program.h"

#include <llvm/IR/InstIterator.h>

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

bool hasOpenStack(llvm::Function &kernel, const Reach &reach, const Target &target) {
  const auto isOpenSlot = [](const llvm::Instruction &instruction) {
    const auto *slot = dyn_cast<llvm::AllocaInst>(&instruction);
    return slot && !slot->isStaticAlloca();
  };
  // ptxas allows for each function that a pointer may lead to, and AMD's back end for none. On
  // AMD, arrays of variable length leave the stack.
  return llvm::any_of(reach.from(&kernel), [&](llvm::Function *function) {
    return reach.isRecursive(*function) ||
           (target.kind == Target::Kind::Amd
                ? reach.callsThroughPointer(*function)
                : llvm::any_of(llvm::instructions(*function), isOpenSlot));
  });
}

/// The new kernel has the old one's name and body, and loads each argument from a word in memory.
static llvm::Function &withArgumentBuffer(llvm::Function &old) {
  llvm::IRBuilder<> builder(&*old.getEntryBlock().getFirstInsertionPt());
  auto *type = llvm::FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false);
  auto *kernel = llvm::Function::Create(type, old.getLinkage(), "", old.getParent());
  kernel->copyAttributesFrom(&old);
  kernel->setAttributes(
      llvm::AttributeList::get(old.getContext(), old.getAttributes().getFnAttrs(), {}, {}));
  kernel->removeFnAttr(llvm::Attribute::Memory);
  kernel->copyMetadata(&old, 0);
  kernel->takeName(&old);
  kernel->splice(kernel->begin(), &old);
  for (llvm::Argument &argument : old.args()) {
    llvm::Value *word =
        builder.CreateConstGEP1_32(builder.getInt64Ty(), kernel->getArg(0), argument.getArgNo());
    argument.replaceAllUsesWith(builder.CreateLoad(argument.getType(), word));
  }
  old.replaceAllUsesWith(kernel);
  old.eraseFromParent();
  return *kernel;
}

void markGpuServices(llvm::Module &module, const Target &target) {
  const Reach reach(module);
  for (llvm::Function *kernel : reach.kernels) {
    const Functions functions = reach.from(kernel);
    const auto variables = Reach::variablesOf(functions);
    const auto calls = [&](Entry entry) { return functions.contains(findEntry(module, entry)); };
    const auto uses = [&](const char *name) {
      return variables.contains(module.getNamedGlobal(name));
    };
    if (calls(Entry::LogPrint))
      markNeed(*kernel, abi::PrintNeed);
    if (uses(abi::LogVariable))
      markNeed(*kernel, abi::LogNeed);
    if (calls(Entry::Malloc) || calls(Entry::FreeMemory) || uses(abi::HeapVariable))
      markNeed(*kernel, abi::HeapNeed);
    if (hasOpenStack(*kernel, reach, target))
      markNeed(*kernel, abi::StackNeed);
  }
  // Every driver takes 4 KiB of parameters, of which AMD's hidden ones take 256 bytes.
  constexpr size_t MostParameters = (4096 - 256) / 8;
  for (llvm::Function *kernel : reach.kernels)
    if (kernel->arg_size() > MostParameters)
      markNeed(withArgumentBuffer(*kernel), abi::ArgumentBufferNeed);
}

} // namespace ompc
