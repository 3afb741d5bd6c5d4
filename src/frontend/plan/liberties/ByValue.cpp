// A region that shares a scalar may as well have a copy of it, which stays in a register, if
// nothing can change the scalar while the region runs, or ask for its address.
#include "frontend/plan/Planning.h"

namespace ompc {

static const char *obstacleTo(const Plans &plans, const RegionPlan &leaf, const VarDecl &variable,
                              const VariableUse &use) {
  const FunctionFacts &facts = plans.factsOf(*leaf.function);
  if (!plans.options.optimizations.allow(Optimization::ByValue))
    return SwitchedOff;
  if (plans.options.sharesLiterally)
    return "the checker watches the variable itself";
  if (!variable.isAutomatic() || variable.type.isVolatile || variable.type.isAtomic)
    return "it is static, volatile or atomic";
  if (facts.escapes(variable))
    return "its address is taken";
  if (use.isModified)
    return "the region changes it";
  if (facts.isChangedConcurrently(variable))
    return "another thread or task may change it";
  // A task may outlive the frame that holds such a copy, and a map needs the true address.
  const auto needsOriginal = [](const RegionPlan *inside) {
    return inside->isTask() || isTargetFamily(inside->kind);
  };
  if (!leaf.isOnDevice && llvm::any_of(leaf.uses.regions, needsOriginal))
    return "a task or a device construct in the region may need the original";
  return "";
}

Liberty considerByValue(const Plans &plans, const RegionPlan &leaf, const VarDecl &variable,
                        const VariableUse &use) {
  return {Liberty::ByValue, obstacleTo(plans, leaf, variable, use), {}, &variable};
}

} // namespace ompc
