// What LLVM's NVPTX back end gets wrong or cannot write, mended in the IR that it is given.
// It drops the order of an atomic update, for example:
//
//                                             fence seq_cst
//   atomicrmw add ptr %p, i32 1 seq_cst  ->   atomicrmw add ptr %p, i32 1 monotonic
//                                             fence acquire
#include "codegen/machine/Adaptations.h"

#include "abi/Program.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ompc {
namespace {

using llvm::AtomicOrdering, llvm::Constant, llvm::GlobalVariable, llvm::Instruction;

/// Returns the order that `access` had.
AtomicOrdering relax(Instruction &access) {
  const auto exchange = [](auto *one) {
    const AtomicOrdering order = one->getOrdering();
    one->setOrdering(AtomicOrdering::Monotonic);
    return order;
  };
  if (auto *update = dyn_cast<llvm::AtomicRMWInst>(&access))
    return exchange(update);
  if (auto *load = dyn_cast<llvm::LoadInst>(&access))
    return exchange(load);
  if (auto *store = dyn_cast<llvm::StoreInst>(&access))
    return exchange(store);
  auto &swap = cast<llvm::AtomicCmpXchgInst>(access);
  const AtomicOrdering order = swap.getMergedOrdering();
  swap.setSuccessOrdering(AtomicOrdering::Monotonic);
  swap.setFailureOrdering(AtomicOrdering::Monotonic);
  return order;
}

/// The back end drops the order of an update. Before sm_70, no access has one.
void spellOutOrders(llvm::Function &function, bool hasOrderedAccesses) {
  for (Instruction &access : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!access.isAtomic() || isa<llvm::FenceInst>(access) ||
        (hasOrderedAccesses && !isa<llvm::AtomicRMWInst>(access)))
      continue;
    const llvm::SyncScope::ID scope = *llvm::getAtomicSyncScopeID(&access);
    const AtomicOrdering order = relax(access);
    if (llvm::isReleaseOrStronger(order))
      llvm::IRBuilder<>(&access).CreateFence(order, scope);
    if (llvm::isAcquireOrStronger(order))
      llvm::IRBuilder<>(access.getNextNode()).CreateFence(AtomicOrdering::Acquire, scope);
  }
}

/// Depth first, a variable that is met again while it is still open closes a ring.
class RingFinder {
public:
  explicit RingFinder(llvm::Module &module) {
    for (GlobalVariable &variable : module.globals())
      visit(variable);
  }

  /// Without these variables' initial values there is no ring.
  llvm::SetVector<GlobalVariable *> closing;

private:
  void visit(Constant &constant) {
    auto *variable = dyn_cast<GlobalVariable>(&constant);
    if (variable && open.contains(variable))
      closing.insert(variable);
    if (isa<llvm::Function>(constant) || (variable && !seen.insert(variable).second))
      return;
    open.insert(variable);
    for (llvm::Value *operand : constant.operands())
      visit(*cast<Constant>(operand));
    open.erase(variable);
  }

  llvm::DenseSet<GlobalVariable *> seen, open;
};

} // namespace

void prepareForPtx(llvm::Module &module, const Target &target) {
  for (llvm::Function &function : module)
    spellOutOrders(function, target.schedulesLanesApart());
  deferInitialValues(module, RingFinder(module).closing);
  for (llvm::GlobalValue &global : module.global_values()) {
    // The back end itself renames a local symbol that has a dot.
    const llvm::StringRef name = global.getName();
    if (!name.starts_with("llvm.") && !(global.hasLocalLinkage() && name.contains('.')))
      global.setName(abi::ptxName(name));
  }
}

} // namespace ompc
