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

/// Evaluating it cannot fault or have an effect, so the host may try it, or every thread.
bool isHarmless(const Expr &expr) {
  bool harmless = true;
  forEachNode(expr, [&](const Stmt &node) {
    if (const auto *binary = dyn_cast<BinaryExpr>(&node)) {
      const bool divides = binary->op == BinaryOp::Divide || binary->op == BinaryOp::Remainder;
      harmless &= !divides || evaluate(*binary->right);
    } else if (const auto *unary = dyn_cast<UnaryExpr>(&node)) {
      harmless &= unary->op != UnaryOp::Dereference;
    } else {
      harmless &= isa<IntegerExpr, FloatingExpr, NameExpr, CastExpr, MemberExpr, SizeOfExpr,
                      ConditionalExpr>(node);
    }
  });
  return harmless;
}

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
  bool hostCanEvaluate(const Expr &expr, const LoopNest *nest = nullptr) const;
  bool hostCanCount(const LoopNest &nest) const;
  void planShape();
  void findInnerLoops();
  void planThreadRequests();
  void findCrossTeamReductions();
  void noteArray(QualType type, std::vector<const Expr *> lengths, const RegionPlan &region,
                 bool isReductionCopy);
  void findArrays(const RegionPlan &region);

  Plans &plans;
  const RegionPlan &target;
  KernelPlan &kernel;
};

void LaunchPlanner::plan() {
  planShape();
  findCrossTeamReductions();
  findArrays(target);
  for (const RegionPlan *region : target.uses.regions)
    findArrays(*region);
  kernel.onlyReadsAndReduces = kernel.shape == KernelShape::Flat &&
                               !kernel.crossTeamReductions.empty() &&
                               isShortAndReadOnly(*kernel.inChain(OMPD_for)->loops);
}

/// The answer only guides the launch, so it does no harm if the device would get another.
bool LaunchPlanner::hostCanEvaluate(const Expr &expr, const LoopNest *nest) const {
  return isHarmless(expr) && llvm::all_of(usesOf(expr).variables, [&](const auto &entry) {
           if (nest && nest->iterates(*entry.first))
             return true;
           const VariablePlan *plan = target.planOf(*entry.first);
           return plan ? plan->sharing != Sharing::Private &&
                             !target.uses.variables.lookup(entry.first).isModified
                       : llvm::is_contained(target.precomputed, entry.first);
         });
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
  if (loop && hostCanCount(*loop->loops))
    kernel.loops = loop->loops;
  if (!isFlat)
    findInnerLoops();
}

bool LaunchPlanner::hostCanCount(const LoopNest &nest) const {
  return llvm::all_of(nest.loops, [&](const CanonicalLoop &level) {
    return hostCanEvaluate(*level.lower, &nest) && hostCanEvaluate(*level.bound, &nest) &&
           (!level.step || evaluate(*level.step));
  });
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
      nests.push_back(code == &target.uses && hostCanCount(*region->inner->loops)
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
    else if (evaluate(*count) || (isInKernel && hostCanEvaluate(*count)))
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
        const auto isPassed = [&](const auto &entry) {
          return target.planOf(*entry.first) || plans.isResident(*entry.first);
        };
        if (!llvm::is_contained(kernel.chain, region) ||
            kernel.crossTeamReductions.size() > abi::ReductionCounters::MaxVariables ||
            (!isa<NameExpr>(plan.item->expr) &&
             !llvm::all_of(usesOf(*plan.item->expr).variables, isPassed)))
          plans.diagnostics.error("unsupported-team-reduction"_id, plan.item->expr->range,
                                  "a reduction across teams is not supported here; put it on the "
                                  "'teams' directive, which takes up to {0} variables",
                                  abi::ReductionCounters::MaxVariables);
      }
    }
  }
}

void LaunchPlanner::noteArray(QualType type, std::vector<const Expr *> lengths,
                              const RegionPlan &region, bool isReductionCopy) {
  uint64_t elements = 1;
  for (; type->isVariableLength(); type = cast<ArrayType>(type.type)->elementType) {
    const auto &array = *cast<ArrayType>(type.type);
    elements *= array.length.value_or(1);
    if (const VarDecl *length = array.lengthVariable)
      lengths.push_back(target.planOf(*length) ? nameExpr(plans.arena, *length, length->range)
                                               : length->initializer);
  }
  const auto isKnown = [&](const Expr *length) { return length && hostCanEvaluate(*length); };
  if (llvm::all_of(lengths, isKnown) &&
      !llvm::all_of(lengths, [](auto *length) { return bool(evaluate(*length)); }))
    kernel.arrays.push_back({std::move(lengths), elements * type->size(),
                             plans.isSerialBeforeParallel(&region), isReductionCopy});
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
      noteArray(item->type, lengths, region, true);
    else if (plan.isPrivate() && plan.variable->type->isVariableLength())
      noteArray(plan.variable->type, {}, region, plan.sharing == Sharing::Reduction);
  }
  const auto visit = [&](const auto &self, const Stmt &node) -> void {
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      for (const VarDecl *variable : declaration->variables)
        if (variable->type->isVariableLength())
          noteArray(variable->type, {}, region, false);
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
