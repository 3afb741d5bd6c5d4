// Says where each copy of a variable lives.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Constant.h"

namespace ompc {

/// The `allocate` clause that lists a private copy, or the `allocate` directive of a declaration.
static const Clause *allocationOf(const Plans &plans, const Copy &copy) {
  const VariablePlan *plan = copy.leaf ? copy.leaf->planOf(copy.variable) : nullptr;
  const auto declared = plans.unit.openmp.allocations.find(&copy.variable);
  if (plan)
    return plan->isPrivate() ? clauseListing(*copy.leaf, copy.variable, {OMPC_allocate}) : nullptr;
  return declared == plans.unit.openmp.allocations.end() ? nullptr : &declared->second;
}

/// The allocator, if the kernel around the copy makes it by `uses_allocators`.
static const Allocator *madeByKernel(const Copy &copy, const Expr &allocator) {
  const VarDecl *handle = variableOf(allocator);
  const RegionPlan *target = handle && copy.leaf ? copy.leaf->enclosing(OMPD_target) : nullptr;
  const VariablePlan *made = target ? target->planOf(*handle) : nullptr;
  return made && made->item ? made->item->allocator : nullptr;
}

/// A thread's own copy, where no allocator has a say. A reduction's arrays may be large.
static Home ownHome(const Copy &copy, const Clause *allocation) {
  const VarDecl &variable = copy.variable;
  const VariablePlan *plan = copy.leaf ? copy.leaf->planOf(variable) : nullptr;
  const bool mayBeLarge =
      copy.isSection ||
      (plan && plan->sharing == Sharing::Reduction && variable.type->isArray() &&
       (variable.type->isVariableLength() || variable.type->size() > abi::LargestCopyOnStack));
  return {mayBeLarge ? Home::StackOrHeap : Home::Stack,
          std::max({variable.type.alignment(), variable.alignment,
                    allocation ? allocation->alignment : 0, uint64_t(mayBeLarge ? 16 : 1)})};
}

/// The expression may have been moved into a hidden variable, so it is taken from the leaf.
static const Expr *allocatorOf(const Copy &copy, const Clause &allocation) {
  for (const Clause *clause : copy.leaf ? copy.leaf->clauses : std::vector<const Clause *>())
    if (clause->kind == OMPC_allocate && clause->range.begin == allocation.range.begin)
      return clause->value;
  return allocation.value;
}

/// A GPU thread's stack is its own. So the main thread cannot keep a copy there if it may go on to
/// start a parallel region that sees the copy.
bool Plans::isSeenByWorkers(const Copy &copy) const {
  const KernelPlan *kernel = copy.leaf ? copy.leaf->enclosingKernel() : nullptr;
  if (!copy.function || (copy.leaf && copy.leaf->enclosing(OMPD_parallel)) ||
      (kernel && (kernel->shape != KernelShape::Generic || kernel->traits & abi::NeverParallel)))
    return false;
  // What a pointer points to is shared whenever the pointer is, even by value.
  return copy.isSection || sharedWithParallel.contains(&copy.variable) ||
         ((kernel || !neverParallel.contains(copy.function)) &&
          factsOf(*copy.function).escapes(copy.variable));
}

Home Plans::homeOnGpu(const Copy &copy) const {
  const Clause *allocation = allocationOf(*this, copy);
  Home home = ownHome(copy, allocation);
  // A device's allocators differ only in their alignment. If that is known, any memory will do.
  if (const Expr *allocator = allocation ? allocatorOf(copy, *allocation) : nullptr) {
    if (const Allocator *made = madeByKernel(copy, *allocator))
      home.alignment = std::max(home.alignment, made->alignment);
    else if (!evaluate(*allocator))
      return {Home::Allocator, home.alignment, allocator};
  }
  if (!isSeenByWorkers(copy))
    return home;
  // Nothing can enter a kernel's own code twice, so one static copy for each team is enough.
  const bool isStatic = allocation && asksForTeamMemory(*allocation) && copy.leaf &&
                        copy.leaf->enclosingKernel() && !copy.leaf->planOf(copy.variable) &&
                        !copy.variable.type->isVariableLength();
  return {isStatic ? Home::SharedMemory : Home::Team, home.alignment};
}

Home Plans::homeOf(const Copy &copy, bool isOnDevice) const {
  const Clause *allocation = allocationOf(*this, copy);
  const Home own = ownHome(copy, allocation);
  if (!isOnDevice)
    return allocation ? Home{Home::Allocator, own.alignment, allocatorOf(copy, *allocation)} : own;
  const Home home = homeOnGpu(copy);
  // On `cpu`, the one thread of a team has nobody to share with.
  const bool isShared = home.kind == Home::Team || home.kind == Home::SharedMemory;
  return isShared && options.machine == abi::Capacity::Kind::Cpu ? Home{own.kind, home.alignment}
                                                                 : home;
}

bool isInDeviceMemory(const Plans &plans, const RegionPlan &leaf, const Expr &object) {
  const auto [variable, pointer] = rootOf(object);
  if (!variable || plans.isRequired(OMPC_unified_shared_memory))
    return false;
  const RegionPlan *target = leaf.enclosing(OMPD_target);
  const VariablePlan *plan = target ? target->planOf(*variable) : nullptr;
  if (!pointer)
    return plans.isResident(*variable) || (plan && plan->sharing == Sharing::Mapped);
  const auto changes = [&](const RegionPlan *each) {
    return each->uses.variables.lookup(variable).isModified;
  };
  return variableOf(*pointer) == variable && plan && plan->sharing == Sharing::TranslatedPointer &&
         !changes(target) && llvm::none_of(target->uses.regions, changes);
}

} // namespace ompc
