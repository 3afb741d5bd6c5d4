// A kernel gets the teams and threads that any of its code asks for, as far as the host can tell.
#include "frontend/plan/Planning.h"

#include "abi/Kernel.h"
#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {
namespace {

bool isShortAndReadOnly(const LoopNest &nest) {
  constexpr unsigned MostNodes = 80;
  unsigned nodes = 0;
  bool isReadOnly = nest.loops.size() == 1;
  forEachNode(*nest.body, [&](const Stmt &node) {
    ++nodes;
    const auto *assignment = dyn_cast<AssignExpr>(&node);
    isReadOnly &=
        assignment ? isa<NameExpr>(assignment->target)
                   : !isa<ForStmt, WhileStmt, DoStmt, LabelStmt, CallExpr, ConstructStmt>(node) &&
                         !isBuiltinOnObject(node);
  });
  return isReadOnly && nodes <= MostNodes;
}

class LaunchPlanner {
public:
  LaunchPlanner(Plans &plans, RegionPlan &target)
      : plans(plans), target(target), kernel(*target.kernel) {}
  void plan();

private:
  const Expr *slotModelOf(const VariablePlan &reduction) const;
  HostValue tripCountOf(const LoopNest &nest) const;
  void planShape();
  void findInnerLoops();
  void planThreadRequests();
  void findCrossTeamReductions();
  void noteArray(const Copy &copy, QualType type, std::vector<const Expr *> lengths);
  void findArrays(const RegionPlan &region);

  Plans &plans;
  RegionPlan &target;
  KernelPlan &kernel;
  HostValue tripCount = HostValue::None;
};

void LaunchPlanner::plan() {
  planShape();
  findCrossTeamReductions();
  findArrays(target);
  for (const RegionPlan *region : target.uses.regions)
    findArrays(*region);
  kernel.onlyReadsAndReduces = kernel.shape == KernelShape::Flat &&
                               plans.options.optimizations.allow(Optimization::GroupedLoads) &&
                               !kernel.crossTeamReductions.empty() &&
                               isShortAndReadOnly(*kernel.inChain(OMPD_for)->loops);
  if (kernel.shape == KernelShape::Flat)
    considerSlabs(plans, target, tripCount == HostValue::Exact);
}

void LaunchPlanner::planShape() {
  const RegionPlan *teams = kernel.inChain(OMPD_teams),
                   *distribute = kernel.inChain(OMPD_distribute);
  const RegionPlan *parallel = kernel.inChain(OMPD_parallel);
  const bool isFlat = kernel.shape == KernelShape::Flat;
  kernel.traits = (isFlat ? abi::Flat : 0) | (teams ? abi::HasTeams : 0) |
                  (distribute && distribute->teamFirst ? abi::ThreadsShareLoop : 0) |
                  (plans.isRequired(OMPC_unified_shared_memory) ? abi::UnifiedMemory : 0) |
                  (plans.options.sharesLiterally && !isFlat ? abi::SeveralTeams : 0);
  if (!mayStartParallelRegion(kernel.reached))
    kernel.traits |= abi::NeverParallel;
  for (const RegionPlan *region : target.uses.regions)
    if (region->kind == OMPD_teams && region != teams)
      plans.diagnostics.error("dynamic-teams"_id, region->directive->nameRange,
                              "choosing 'teams' at run time inside a kernel is not supported");

  kernel.teams = teams ? teams->valueOf(OMPC_num_teams) : nullptr;
  kernel.threadLimit = teams && teams->valueOf(OMPC_thread_limit)
                           ? teams->valueOf(OMPC_thread_limit)
                           : target.valueOf(OMPC_thread_limit);
  kernel.teamsCondition = teams ? teams->valueOf(OMPC_if) : nullptr;
  kernel.parallelCondition = isFlat ? parallel->valueOf(OMPC_if) : nullptr;
  planThreadRequests();

  const RegionPlan *loop = isFlat ? kernel.inChain(OMPD_for) : distribute;
  tripCount = loop ? tripCountOf(*loop->loops) : HostValue::None;
  if (tripCount != HostValue::None)
    kernel.loops = loop->loops;
  if (!isFlat)
    findInnerLoops();
}

HostValue LaunchPlanner::tripCountOf(const LoopNest &nest) const {
  HostValue value = HostValue::Exact;
  for (const CanonicalLoop &level : nest.loops) {
    if (level.step && !evaluate(*level.step))
      return HostValue::None;
    for (const Expr *bound : {level.lower, level.bound})
      value = std::min(value, considerHostBound(plans, target, *bound, &nest));
  }
  return value;
}

void LaunchPlanner::findInnerLoops() {
  std::vector<const LoopNest *> nests;
  for (const Uses *code : kernel.reached) {
    for (const RegionPlan *region : code->regions) {
      if (region->kind != OMPD_parallel ||
          (region->parent && region->parent->enclosing(OMPD_parallel)))
        continue;
      if (!region->inner || region->inner->kind != OMPD_for || region->inner->teamFirst)
        return;
      nests.push_back(code == &target.uses && tripCountOf(*region->inner->loops) != HostValue::None
                          ? region->inner->loops
                          : nullptr);
    }
  }
  const auto calls = [&](uint32_t properties) {
    return llvm::any_of(kernel.reached, [&](const Uses *code) {
      return code->indirectCall || llvm::any_of(code->functions, [&](auto &called) {
               return isUnknown(*called.first) || routineOf(*called.first).has(properties);
             });
    });
  };
  if (!llvm::is_contained(nests, nullptr) && !calls(Routine::AsksTeamSize))
    kernel.innerLoops = nests;
  if (!nests.empty() && !calls(Routine::NeedsTeam))
    kernel.traits |= abi::OnlyParallelLoops;
}

void LaunchPlanner::planThreadRequests() {
  bool isSomeOpen = false;
  const auto request = [&](const Expr *count, bool isInKernel) {
    if (!count)
      isSomeOpen = true;
    else if (evaluate(*count) ||
             (isInKernel && considerHostBound(plans, target, *count) != HostValue::None))
      kernel.threadRequests.push_back(count);
    else
      kernel.hasUnknownRequest = true;
  };
  for (const Uses *code : kernel.reached) {
    for (const RegionPlan *region : code->regions) {
      if (region->kind != OMPD_parallel ||
          (region->parent && region->parent->enclosing(OMPD_parallel)))
        continue;
      // A nested directive precomputes on the device, so the host needs the original expression.
      const Clause *written = region->directive->clause(OMPC_num_threads);
      request(region->directive == target.directive || !written ? region->valueOf(OMPC_num_threads)
                                                                : written->value,
              code == &target.uses);
    }
    for (const Expr *count : code->threadRequests)
      request(count, code == &target.uses);
  }
  if (isSomeOpen && !kernel.threadRequests.empty())
    kernel.traits |= abi::SomeRegionsOpen;
}

const Expr *LaunchPlanner::slotModelOf(const VariablePlan &reduction) const {
  const Expr &item = *reduction.item->expr;
  const VarDecl &variable = *reduction.variable;
  if (isa<NameExpr>(item))
    return &item;
  HostValue value = HostValue::Exact;
  for (const Expr *part = &item; isa<SectionExpr, SubscriptExpr>(part);) {
    const Expr *base =
        isa<SectionExpr>(part) ? cast<SectionExpr>(part)->base : cast<SubscriptExpr>(part)->base;
    forEachChild(*part, [&](const Stmt &bound) {
      if (&bound != base)
        value = std::min(value, considerHostBound(plans, target, cast<Expr>(bound)));
    });
    part = base->written();
  }
  // The whole array is enough for any section of it.
  if (value != HostValue::Exact && variable.type->isArray() && variable.type->isComplete())
    return nameExpr(plans.arena, variable, item.range);
  const bool isMapped =
      llvm::any_of(target.maps, [&](auto &map) { return areAlike(*map.expr, item); });
  return value != HostValue::None || isMapped ? &item : nullptr;
}

void LaunchPlanner::findCrossTeamReductions() {
  const bool isFlat = kernel.shape == KernelShape::Flat;
  for (const Uses *code : kernel.reached) {
    for (const RegionPlan *region : code->regions) {
      const bool crossesTeams = region->kind == OMPD_teams || region->kind == OMPD_distribute;
      if (isFlat ? region != kernel.inChain(OMPD_for) : !crossesTeams)
        continue;
      for (const VariablePlan &plan : region->variables) {
        if (plan.sharing != Sharing::Reduction)
          continue;
        kernel.crossTeamReductions.push_back(&plan);
        kernel.slotModels.push_back(slotModelOf(plan));
        if (!llvm::is_contained(kernel.chain, region) ||
            kernel.crossTeamReductions.size() > abi::ReductionCounters::MaxVariables)
          plans.diagnostics.error("unsupported-team-reduction"_id, plan.item->expr->range,
                                  "a reduction across teams is not supported here; put it on the "
                                  "'teams' directive, which takes up to {0} variables",
                                  abi::ReductionCounters::MaxVariables);
      }
    }
  }
}

void LaunchPlanner::noteArray(const Copy &copy, QualType type, std::vector<const Expr *> lengths) {
  uint64_t elements = 1;
  for (; type->isVariableLength(); type = cast<ArrayType>(type.type)->elementType) {
    const auto &array = *cast<ArrayType>(type.type);
    elements *= array.length.value_or(1);
    if (const VarDecl *length = array.lengthVariable)
      lengths.push_back(target.planOf(*length) ? nameExpr(plans.arena, *length, length->range)
                                               : length->initializer);
  }
  HostValue value = HostValue::Exact;
  for (const Expr *length : lengths)
    value = std::min(value, length ? considerHostBound(plans, target, *length) : HostValue::None);
  const Home::Kind home = plans.homeOnGpu(copy).kind;
  if (value != HostValue::None && home != Home::Allocator &&
      !llvm::all_of(lengths, [](auto *length) { return bool(evaluate(*length)); }))
    kernel.arrays.push_back({std::move(lengths), elements * type->size(), home == Home::Team,
                             home == Home::StackOrHeap, value == HostValue::Exact});
}

void LaunchPlanner::findArrays(const RegionPlan &region) {
  // In a flat kernel, only the loop makes copies for its reductions.
  const bool reduces = kernel.shape != KernelShape::Flat || region.kind == OMPD_for;
  for (const VariablePlan &plan : region.variables) {
    std::vector<const Expr *> lengths;
    const Expr *item = reduces && plan.sharing == Sharing::Reduction ? plan.item->expr : nullptr;
    for (const Expr *part = item; isa_and_present<SectionExpr>(part);
         part = cast<SectionExpr>(part)->base->written())
      lengths.push_back(cast<SectionExpr>(part)->length);
    if (!lengths.empty())
      noteArray({*plan.variable, &region, region.function, /*isSection=*/true}, item->type,
                lengths);
    else if (plan.isPrivate() && plan.variable->type->isVariableLength())
      noteArray({*plan.variable, &region, region.function}, plan.variable->type, {});
  }
  const auto visit = [&](const auto &self, const Stmt &node) -> void {
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      for (const VarDecl *variable : declaration->variables)
        if (variable->type->isVariableLength())
          noteArray({*variable, &region, region.function}, variable->type, {});
    if (!isa<ConstructStmt>(node))
      forEachChild(node, [&](const Stmt &child) { self(self, child); });
  };
  if (region.body && !region.inner)
    visit(visit, *region.body);
}

} // namespace

void planLaunch(Plans &plans, RegionPlan &target, unsigned number) {
  // PTX allows only these characters in a name.
  std::string function = target.function->name.str();
  std::ranges::replace_if(function, std::not_fn(llvm::isAlnum), '_');
  target.kernel->name = {plans.fileIdentifier, number, function,
                         plans.diagnostics.sources.position(target.directive->range.begin).line};
  LaunchPlanner(plans, target).plan();
}

} // namespace ompc
