// Look-ups in a region plan.
#include "frontend/plan/RegionPlan.h"

namespace ompc {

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

const VariablePlan *RegionPlan::planOf(const VarDecl &variable) const {
  const auto found = llvm::find_if(variables, [&](auto &v) { return v.variable == &variable; });
  return found == variables.end() ? nullptr : &*found;
}

const RegionPlan *RegionPlan::enclosing(omp::Directive wanted) const {
  const RegionPlan *region = this;
  while (region && region->kind != wanted)
    region = region->parent;
  return region;
}

const RegionPlan *RegionPlan::sibling(omp::Directive wanted) const {
  const RegionPlan *last = this;
  while (last->inner)
    last = last->inner;
  const RegionPlan *found = last->enclosing(wanted);
  return found && found->directive == directive ? found : nullptr;
}

} // namespace ompc
