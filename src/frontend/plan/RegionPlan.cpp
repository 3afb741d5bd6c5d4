// Look-ups in a region plan.
#include "frontend/plan/RegionPlan.h"

#include "frontend/ast/Constant.h"

namespace ompc {

std::string KernelPlan::Name::symbol() const {
  return llvm::formatv("__omp_offloading_{0:x-}_{1:x-}_{2}_l{3}", file, number, function, line);
}

const RegionPlan *KernelPlan::inChain(omp::Directive kind) const {
  const auto found = llvm::find_if(chain, [&](auto *leaf) { return leaf->kind == kind; });
  return found == chain.end() ? nullptr : *found;
}

const Clause *RegionPlan::clause(omp::Clause wanted) const {
  const auto found = llvm::find_if(clauses, [&](const Clause *c) { return c->kind == wanted; });
  return found == clauses.end() ? nullptr : *found;
}

const Expr *RegionPlan::valueOf(omp::Clause wanted) const {
  const Clause *found = clause(wanted);
  return found ? found->value : nullptr;
}

llvm::SmallVector<const ListItem *> RegionPlan::itemsOf(omp::Clause wanted) const {
  llvm::SmallVector<const ListItem *> items;
  for (const Clause *each : clauses)
    if (each->kind == wanted)
      llvm::append_range(items, llvm::make_pointer_range(each->items));
  return items;
}

const VariablePlan *RegionPlan::planOf(const VarDecl &variable) const {
  const auto found = llvm::find_if(variables, [&](auto &v) { return v.variable == &variable; });
  return found == variables.end() ? nullptr : &*found;
}

const VariablePlan *RegionPlan::privateCopyOf(const VarDecl &variable) const {
  if (const VariablePlan *own = planOf(variable); own && own->isPrivate())
    return own;
  return parent && kind != OMPD_target ? parent->privateCopyOf(variable) : nullptr;
}

bool RegionPlan::may(Liberty::Kind liberty) const {
  return llvm::any_of(liberties,
                      [&](auto &each) { return each.kind == liberty && each.isGranted(); });
}

const RegionPlan *RegionPlan::enclosing(omp::Directive wanted) const {
  const RegionPlan *region = this;
  while (region && region->kind != wanted)
    region = region->parent;
  return region;
}

const RegionPlan *RegionPlan::sibling(omp::Directive wanted) const {
  const RegionPlan *found = innermost().enclosing(wanted);
  return found && found->directive == directive ? found : nullptr;
}

const KernelPlan *RegionPlan::enclosingKernel() const {
  const RegionPlan *target = enclosing(OMPD_target);
  return target && target->kernel ? &*target->kernel : nullptr;
}

uint64_t countOf(const Expr *expr) {
  const auto value = expr ? evaluateInteger(*expr) : std::nullopt;
  return value && value->isStrictlyPositive() ? value->getLimitedValue() : 0;
}

} // namespace ompc
