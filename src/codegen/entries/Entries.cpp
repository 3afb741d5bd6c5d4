// Reads the table of entries.
#include "codegen/entries/Entries.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace ompc {

using enum EntryFacts::Property;

constexpr EntryFacts Table[] = {
    {},
#define ENTRY(identifier, ...) {__VA_ARGS__},
#include "codegen/entries/Entries.def"
};

static llvm::FunctionType *typeOf(llvm::LLVMContext &context, llvm::StringRef signature) {
  llvm::IRBuilder<> builder(context);
  llvm::Type *const types[] = {builder.getVoidTy(), builder.getInt32Ty(), builder.getInt64Ty(),
                               builder.getDoubleTy(), builder.getPtrTy()};
  const auto all = llvm::map_to_vector(
      signature, [&](char letter) { return types[llvm::StringRef("vildp").find(letter)]; });
  return llvm::FunctionType::get(all.front(), llvm::ArrayRef(all).drop_front(), false);
}

const EntryFacts &factsOf(Entry entry) { return Table[size_t(entry)]; }

Entry entryOf(const llvm::Function &function) {
  static const llvm::StringMap<Entry> bySymbol = [] {
    llvm::StringMap<Entry> all;
    for (const auto &[index, facts] : llvm::enumerate(Table))
      all[facts.symbol] = Entry(index);
    return all;
  }();
  return bySymbol.lookup(function.getName());
}

Entry entryCalledBy(const llvm::Value *value) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(value);
  const auto *callee = call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
  return callee ? entryOf(*callee) : Entry::None;
}

bool isOfRuntime(const llvm::Function &function) {
  return function.getName().starts_with("__kmpc_") || function.getName().starts_with("__ompc_");
}

llvm::Function *findEntry(const llvm::Module &module, Entry entry) {
  return module.getFunction(symbolOf(entry));
}

llvm::SmallVector<llvm::CallInst *> callsOf(const llvm::Module &module, Entry entry) {
  llvm::SmallVector<llvm::CallInst *> calls;
  if (llvm::Function *function = findEntry(module, entry))
    for (llvm::User *user : function->users())
      if (entryCalledBy(user) == entry)
        calls.push_back(llvm::cast<llvm::CallInst>(user));
  return calls;
}

llvm::Function *declareEntry(llvm::Module &module, Entry entry) {
  if (llvm::Function *known = findEntry(module, entry))
    return known;
  const EntryFacts &facts = factsOf(entry);
  llvm::Function *function = llvm::Function::Create(
      typeOf(module.getContext(), facts.signature),
      facts.has(IsOptional) ? llvm::Function::ExternalWeakLinkage : llvm::Function::ExternalLinkage,
      facts.symbol, module);
  function->setDoesNotThrow();
  if (module.getTargetTriple().isGPU() && !facts.has(NeverWaits))
    function->setConvergent();
  return function;
}

llvm::CallInst *callEntry(llvm::IRBuilderBase &builder, Entry entry,
                          llvm::ArrayRef<llvm::Value *> arguments, const llvm::Twine &name) {
  return builder.CreateCall(typeOf(builder.getContext(), factsOf(entry).signature),
                            declareEntry(*builder.GetInsertBlock()->getModule(), entry), arguments,
                            name);
}

} // namespace ompc
