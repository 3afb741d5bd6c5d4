// Builds the graph of calls, and walks it.
#include "codegen/pipeline/Reach.h"

#include "codegen/entries/Entries.h"
#include "codegen/pipeline/KernelEnvironment.h"

#include <llvm/IR/InstIterator.h>

namespace ompc {

using llvm::CallInst, llvm::Function;

Reach::Reach(llvm::Module &module) {
  for (Function &function : module) {
    if (function.hasKernelCallingConv())
      kernels.push_back(&function);
    else if (!function.hasLocalLinkage())
      exported.insert(&function);
    for (const llvm::Use &use : function.uses()) {
      auto *call = dyn_cast<CallInst>(use.getUser());
      const Entry entry = entryCalledBy(use.getUser());
      if (call && (call->isCallee(&use) || factsOf(entry).has(EntryFacts::Reduces)))
        connect(call->getFunction(), &function, Calls);
      else if (entry == Entry::Parallel)
        connect(call->getFunction(), &function, Forks);
      else if (!function.hasKernelCallingConv() && addressTaken.insert(&function))
        connect(nullptr, &function, Pointers);
    }
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && call->isIndirectCall() && pointerCallers.insert(&function))
        connect(&function, nullptr, Pointers);
  }
}

void Reach::connect(Function *from, Function *to, Way way) {
  if (way == Forks)
    regions.insert(to);
  Edge &edge = forwards[from][to];
  backwards[to][from] = edge = {edge.ways | way, edge.places + 1};
}

Functions Reach::follow(const Edges &edges, llvm::ArrayRef<Function *> starts, unsigned ways) {
  Functions found(starts.begin(), starts.end());
  for (size_t next = 0; next < found.size(); ++next)
    if (const auto own = edges.find(found[next]); own != edges.end())
      for (const auto &[neighbour, edge] : own->second)
        if (edge.ways & ways)
          found.insert(neighbour);
  found.remove(nullptr);
  return found;
}

Functions Reach::from(llvm::ArrayRef<Function *> starts, unsigned ways) const {
  return follow(forwards, starts, ways);
}

Functions Reach::leadingTo(llvm::ArrayRef<Function *> ends, unsigned ways) const {
  return follow(backwards, ends, ways);
}

Functions Reach::serialCode() const {
  // Another file may have such a kernel, if this module is not the whole program.
  llvm::SmallVector<Function *> starts(exported.getArrayRef());
  llvm::append_range(starts, addressTaken);
  llvm::copy_if(kernels, std::back_inserter(starts),
                [](Function *k) { return isGenericKernel(*k); });
  return from(starts, SameThread);
}

llvm::SmallVector<std::pair<Function *, unsigned>> Reach::calleesOf(Function &function,
                                                                    unsigned ways) const {
  llvm::SmallVector<std::pair<Function *, unsigned>> callees;
  for (const auto &[callee, edge] : forwards.lookup(&function))
    if (edge.ways & ways)
      callees.emplace_back(callee, edge.places);
  return callees;
}

bool Reach::isRecursive(Function &function, unsigned ways) const {
  const auto callees = calleesOf(function, ways);
  return from(llvm::to_vector(llvm::make_first_range(callees)), ways).contains(&function);
}

llvm::SetVector<llvm::GlobalVariable *> Reach::variablesOf(const Functions &functions) {
  llvm::SetVector<llvm::Constant *> constants;
  const auto addOperands = [&](llvm::User &user) {
    for (llvm::Value *operand : user.operand_values())
      if (isa<llvm::Constant>(operand) && !isa<Function, llvm::ConstantData>(operand))
        constants.insert(cast<llvm::Constant>(operand));
  };
  for (Function *function : functions)
    llvm::for_each(llvm::instructions(*function), addOperands);
  llvm::SetVector<llvm::GlobalVariable *> variables;
  for (size_t next = 0; next < constants.size();) {
    llvm::Constant *constant = constants[next++];
    addOperands(*constant);
    if (auto *variable = dyn_cast<llvm::GlobalVariable>(constant))
      variables.insert(variable);
  }
  return variables;
}

} // namespace ompc
