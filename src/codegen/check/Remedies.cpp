// Words the advice for a race from what the region does with the variable.
#include "codegen/check/Checks.h"

#include "abi/Check.h"
#include "frontend/plan/kernels/Strides.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

unsigned Remedies::lineOf(const RegionPlan &leaf) const {
  return openmp.module.diagnostics.sources.position(leaf.directive->nameRange.begin).line;
}

std::string Remedies::adviceFor(const RegionPlan &shared, const VarDecl &variable) {
  const std::string clause = clauseAgainstRace(accessesOf(shared), shared, variable);
  if (clause.empty())
    return "";
  const RegionPlan *teams = shared.enclosing(OMPD_teams);
  const VariablePlan *inTeams = teams ? teams->planOf(variable) : nullptr;
  if (clause.starts_with("reduction") && inTeams && !inTeams->isPrivate() &&
      teams->directive != shared.directive)
    return llvm::formatv("add {0} to the directives at lines {1} and {2}", clause, lineOf(*teams),
                         lineOf(shared));
  return llvm::formatv("add {0} to the directive at line {1}{2}", clause, lineOf(shared),
                       inTeams && inTeams->sharing == Sharing::FirstPrivate &&
                               clause.starts_with("private")
                           ? ", in place of 'firstprivate'"
                           : "");
}

bool Remedies::mayBeLostResult(const RegionPlan &target, const VariablePlan &plan) {
  const VarDecl &variable = *plan.variable;
  if (plan.sharing != Sharing::FirstPrivate || plan.clause || variable.isHidden ||
      !variable.type->isArithmetic() || !target.uses.variables.lookup(&variable).isModified)
    return false;
  const llvm::ArrayRef<Access> all = accessesOf(target).inside(*target.directive, variable);
  return !all.empty() && all.back().kind != Access::Read && !all.back().isUsed;
}

Remedy Remedies::at(const Expr &object) {
  const RegionPlan *region = openmp.region;
  const VarDecl *variable = rootOf(object).variable;
  if (!region || !region->isOnDevice || !variable)
    return {};
  const RegionPlan *loop = region->enclosing(OMPD_for),
                   *parallel = region->enclosing(OMPD_parallel);
  const RegionPlan *shared = parallel ? parallel : region->enclosing(OMPD_teams);
  Remedy remedy;
  if (shared) {
    const auto [entry, isNew] = known.try_emplace({shared, variable});
    remedy.advice = isNew ? entry->second = adviceFor(*shared, *variable) : entry->second;
  }
  if (!loop)
    return remedy;
  remedy.loop = lineOf(*loop);
  remedy.kind = isRunByEveryTeam(*loop) ? abi::InEveryTeam : 0UL;
  // One loop too many is collapsed if only the innermost shares an element out.
  const unsigned collapsed = loop->innermost().loops->collapsed;
  if (collapsed > 1 && remedy.advice.starts_with("add reduction")) {
    const Strides strides(*loop->innermost().body);
    const auto movesWith = [&](const CanonicalLoop &each) {
      const std::optional<Stride> stride = strides.of(object, *each.variable);
      return stride ? std::optional(!stride->is(0)) : std::nullopt;
    };
    if (movesWith(fastestLoop(*loop)) == false &&
        llvm::all_of(llvm::ArrayRef(loop->innermost().loops->loops).take_front(collapsed - 1),
                     [&](auto &outer) { return movesWith(outer) == true; }))
      remedy.advice = llvm::formatv("all iterations of the loop over '{0}' update one element, so "
                                    "leave that loop to one thread, with collapse({1})",
                                    fastestLoop(*loop).variable->name, collapsed - 1);
  }
  return remedy;
}

} // namespace ompc
