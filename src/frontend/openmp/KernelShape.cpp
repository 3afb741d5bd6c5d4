// A kernel is SPMD if its threads can all start together, and flat if besides nothing in it can
// tell which team or thread it runs on.
#include "frontend/openmp/KernelShape.h"

#include "abi/Kernel.h"
#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {
namespace {

struct Obstacle {
  std::string text;
  SourceRange range;
};
using MaybeObstacle = std::optional<Obstacle>;

bool isOpenMPRoutine(const FunctionDecl &function) { return function.name.starts_with("omp_"); }

/// Its body is in another file, so it may do anything.
bool isUnknown(Plans &plans, const FunctionDecl &function) {
  return (!function.body || function.isWeak) && !isOpenMPRoutine(function) &&
         function.range.begin &&
         !plans.diagnostics.sources.isInSystemHeader(function.range.begin) &&
         function.name != "printf" && !function.readsNoMemory &&
         !llvm::is_contained(function.assumptions, "omp_no_openmp");
}

bool needsTeamState(const FunctionDecl &function) {
  return isOpenMPRoutine(function) &&
         !llvm::is_contained({"omp_is_initial_device", "omp_get_device_num", "omp_get_num_devices",
                              "omp_get_initial_device", "omp_get_wtime", "omp_get_wtick"},
                             function.name);
}

/// One thread carries it out alone.
bool isPerThread(omp::Directive kind) {
  return llvm::is_contained(
      {OMPD_simd, OMPD_loop, OMPD_tile, OMPD_unroll, OMPD_nothing, OMPD_assume, OMPD_error}, kind);
}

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

bool hasEffects(const Expr &expr) {
  bool effects = false;
  forEachNode(expr, [&](const Stmt &node) {
    effects |= isa<AssignExpr, IncrementExpr, CallExpr, StatementExpr>(node);
  });
  return effects;
}

bool isShortAndReadOnly(const LoopNest &nest) {
  constexpr unsigned MostNodes = 80;
  unsigned nodes = 0;
  bool isReadOnly = nest.loops.size() == 1;
  forEachNode(*nest.body, [&](const Stmt &node) {
    ++nodes;
    const auto *assignment = dyn_cast<AssignExpr>(&node);
    isReadOnly &= assignment
                      ? isa<NameExpr>(assignment->target)
                      : !isa<ForStmt, WhileStmt, DoStmt, LabelStmt, CallExpr, ConstructStmt>(node);
  });
  return isReadOnly && nodes <= MostNodes;
}

class Shaper {
public:
  Shaper(Plans &plans, RegionPlan &target)
      : plans(plans), target(target), kernel(target.kernel.emplace()),
        reached(plans.reachedFrom(target.uses)) {}
  void shape();

private:
  void findChain();
  const RegionPlan *inChain(omp::Directive kind) const;
  MaybeObstacle obstacleToSpmd() const;
  MaybeObstacle obstacleToFlat() const;
  MaybeObstacle flatObstacleInClauses() const;
  MaybeObstacle useOfTeam(bool countingAtomics) const;
  MaybeObstacle teamVariableWrittenByThreads() const;
  bool hostCanEvaluate(const Expr &expr) const;
  void planLaunch();
  void planThreadRequests();
  void findCrossTeamReductions();
  void name();

  Plans &plans;
  RegionPlan &target;
  KernelPlan &kernel;
  const std::vector<const Uses *> reached;
};

void Shaper::shape() {
  name();
  findChain();
  MaybeObstacle obstacle = obstacleToSpmd();
  if (!obstacle) {
    obstacle = obstacleToFlat();
    kernel.shape = obstacle ? KernelShape::Spmd : KernelShape::Flat;
  }
  if (obstacle) {
    kernel.obstacle = obstacle->text;
    kernel.obstacleRange = obstacle->range;
  }
  planLaunch();
  findCrossTeamReductions();
  kernel.onlyReadsAndReduces = kernel.shape == KernelShape::Flat &&
                               !kernel.crossTeamReductions.empty() &&
                               isShortAndReadOnly(*inChain(OMPD_for)->loops);
}

void Shaper::name() {
  const unsigned line = plans.diagnostics.sources.position(target.directive->range.begin).line;
  kernel.symbol = llvm::formatv("__omp_offloading_{0:x-}_", plans.fileIdentifier);
  // PTX allows only these characters in a name.
  for (const char c : target.function->name)
    kernel.symbol += llvm::isAlnum(c) ? c : '_';
  kernel.symbol += "_l" + std::to_string(line);
  if (const unsigned earlier = plans.kernelNames[kernel.symbol]++)
    kernel.symbol += "_" + std::to_string(earlier);
}

void Shaper::findChain() {
  for (const RegionPlan *leaf = &target; leaf;) {
    kernel.chain.push_back(leaf);
    const auto *only = leaf->body && !leaf->loops && leaf->kind != OMPD_sections
                           ? dyn_cast<ConstructStmt>(&withoutBraces(*leaf->body))
                           : nullptr;
    const auto ways =
        only ? plans.alternativesOf(*only, leaf, true) : llvm::ArrayRef<Alternative>();
    const RegionPlan *next = ways.size() == 1 ? ways[0].plan : leaf->inner;
    const bool continues =
        next && llvm::is_contained(
                    {OMPD_teams, OMPD_distribute, OMPD_parallel, OMPD_for, OMPD_simd}, next->kind);
    leaf = continues ? next : nullptr;
  }
}

const RegionPlan *Shaper::inChain(omp::Directive kind) const {
  const auto found = llvm::find_if(kernel.chain, [&](auto *leaf) { return leaf->kind == kind; });
  return found == kernel.chain.end() ? nullptr : *found;
}

MaybeObstacle Shaper::obstacleToSpmd() const {
  const RegionPlan *parallel = inChain(OMPD_parallel);
  if (!parallel)
    return Obstacle{mayStartParallelRegion(plans, target.uses)
                        ? "it has serial code outside its parallel regions"
                        : "it has no parallel region, so one thread of each team does all the work",
                    kernel.chain.back()->directive->nameRange};

  // Whatever comes before the parallel region is evaluated by every thread.
  for (const RegionPlan *leaf : llvm::drop_begin(kernel.chain)) {
    if (leaf->parent->enclosing(OMPD_parallel))
      break;
    std::vector<const Expr *> evaluated;
    for (const VarDecl *variable : leaf->precomputed)
      evaluated.push_back(variable->initializer);
    for (const Clause *clause : leaf->clauses)
      evaluated.push_back(clause->value);
    for (const Expr *expr : evaluated)
      if (expr && hasEffects(*expr))
        return Obstacle{"this expression must be evaluated once, not by every thread", expr->range};
  }

  // In SPMD mode each thread has its own copy of a team's variables. Threads that never
  // synchronize cannot tell, but others can, and so can a reduction across teams.
  const MaybeObstacle written = teamVariableWrittenByThreads();
  const RegionPlan *teams = inChain(OMPD_teams);
  const bool canTell = plans.options.sharesLiterally || !inChain(OMPD_for) || useOfTeam(true) ||
                       (teams && teams->clause(OMPC_reduction));
  return canTell ? written : std::nullopt;
}

MaybeObstacle Shaper::teamVariableWrittenByThreads() const {
  const RegionPlan &last = *kernel.chain.back();
  for (const auto &[variable, use] : last.uses.variables) {
    const RegionPlan *owner = &last;
    while (owner && !(owner->planOf(*variable) && owner->planOf(*variable)->isPrivate()))
      owner = owner->parent;
    const bool isOnStack =
        owner != &target || target.planOf(*variable)->sharing == Sharing::Private ||
        llvm::any_of(target.captures,
                     [&](auto &c) { return c.variable == variable && c.isByValue; });
    const bool isPointerArgument = !owner && target.planOf(*variable) &&
                                   target.planOf(*variable)->sharing == Sharing::TranslatedPointer;
    if (use.isModified &&
        (isPointerArgument || (owner && isOnStack && !owner->enclosing(OMPD_parallel))))
      return Obstacle{
          ("its threads share and change '" + variable->name + "', which belongs to the team")
              .str(),
          use.first};
  }
  // A reduction's result goes to one thread's copy, which will do only if the region ends there.
  const RegionPlan *parallel = inChain(OMPD_parallel);
  for (const RegionPlan *leaf = &last; leaf != parallel->parent; leaf = leaf->parent)
    if (const Clause *clause = leaf->clause(OMPC_reduction); clause && clause->has("inscan"))
      return Obstacle{"its scan passes a running total from thread to thread", clause->range};
  return std::nullopt;
}

MaybeObstacle Shaper::useOfTeam(bool countingAtomics) const {
  for (const Uses *code : reached) {
    for (const RegionPlan *region : code->regions)
      if (!llvm::is_contained(kernel.chain, region) && !isPerThread(region->kind) &&
          (countingAtomics || region->kind != OMPD_atomic))
        return Obstacle{("'" + nameOf(region->kind) + "' needs the team's state").str(),
                        region->directive->nameRange};
    for (const auto &[function, range] : code->functions) {
      if (needsTeamState(*function))
        return Obstacle{("'" + function->name + "' needs the team's state").str(), range};
      if (isUnknown(plans, *function))
        return Obstacle{
            ("'" + function->name + "' is defined in another file, and may use OpenMP").str(),
            range};
    }
    if (code->indirectCall)
      return Obstacle{"a call through a pointer may reach code that uses OpenMP",
                      *code->indirectCall};
    for (const VarDecl *variable : llvm::concat<const VarDecl *const>(
             llvm::make_first_range(code->variables), code->ownStatics))
      if (plans.isTeamShared(*variable))
        return Obstacle{("'" + variable->name + "' lives in the team's memory").str(),
                        variable->range};
  }
  return std::nullopt;
}

MaybeObstacle Shaper::obstacleToFlat() const {
  const RegionPlan *parallel = inChain(OMPD_parallel), *loop = inChain(OMPD_for);
  if (!loop || loop->parent != parallel)
    return Obstacle{"its parallel region is more than one loop", parallel->directive->nameRange};
  if (inChain(OMPD_teams) && !inChain(OMPD_distribute))
    return Obstacle{"without 'distribute', every team runs the whole loop",
                    loop->directive->nameRange};
  if (const MaybeObstacle obstacle = flatObstacleInClauses())
    return obstacle;
  return useOfTeam(false);
}

MaybeObstacle Shaper::flatObstacleInClauses() const {
  const RegionPlan *teams = inChain(OMPD_teams), *loop = inChain(OMPD_for);
  const auto reduces = [](const RegionPlan *leaf, const VariablePlan &other) {
    const VariablePlan *mine = leaf ? leaf->planOf(*other.variable) : nullptr;
    return mine && mine->sharing == Sharing::Reduction &&
           areAlike(*mine->item->expr, *other.item->expr) &&
           mine->item->reduction->name == other.item->reduction->name;
  };

  for (const RegionPlan *leaf : llvm::drop_begin(kernel.chain)) {
    for (const Clause *clause : leaf->clauses) {
      const bool sizesRegion = leaf->kind == OMPD_parallel &&
                               (clause->kind == OMPC_if || clause->kind == OMPC_num_threads);
      if (clause->kind == OMPC_ordered || clause->kind == OMPC_linear ||
          clause->has("conditional") || clause->has("inscan") ||
          (clause->kind == OMPC_dist_schedule && clause->value) ||
          (sizesRegion && leaf->directive != target.directive && !evaluate(*clause->value)))
        return Obstacle{("its " + nameOf(clause->kind) + " clause needs the runtime").str(),
                        clause->range};
    }
    for (const VariablePlan &plan : leaf->variables) {
      if (plan.sharing == Sharing::FirstAndLastPrivate)
        return Obstacle{"a variable that is firstprivate and lastprivate needs a barrier",
                        plan.clause->range};
      if (plan.sharing == Sharing::Reduction &&
          (!reduces(loop, plan) || (leaf != loop && leaf != teams) ||
           (teams && !reduces(teams, plan))))
        return Obstacle{
            ("'" + plan.variable->name + "' is not reduced by the teams and the loop alike").str(),
            plan.item->expr->range};
    }
  }
  return std::nullopt;
}

/// The answer only guides the launch, so it does no harm if the device would get another.
bool Shaper::hostCanEvaluate(const Expr &expr) const {
  return isHarmless(expr) && llvm::all_of(usesOf(expr).variables, [&](const auto &entry) {
           const VariablePlan *plan = target.planOf(*entry.first);
           return plan ? plan->sharing != Sharing::Private &&
                             !target.uses.variables.lookup(entry.first).isModified
                       : llvm::is_contained(target.precomputed, entry.first);
         });
}

void Shaper::planLaunch() {
  const RegionPlan *teams = inChain(OMPD_teams), *distribute = inChain(OMPD_distribute);
  const RegionPlan *parallel = inChain(OMPD_parallel);
  const bool isFlat = kernel.shape == KernelShape::Flat;
  kernel.traits = (isFlat ? abi::Flat : 0) | (teams ? abi::HasTeams : 0) |
                  (distribute && distribute->teamFirst ? abi::ThreadsShareLoop : 0) |
                  (plans.isRequired(OMPC_unified_shared_memory) ? abi::UnifiedMemory : 0);
  if (!mayStartParallelRegion(plans, target.uses))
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

  const RegionPlan *loop = isFlat ? inChain(OMPD_for) : distribute;
  const auto isKnown = [&](const CanonicalLoop &level) {
    return hostCanEvaluate(*level.lower) && hostCanEvaluate(*level.bound) &&
           (!level.step || (evaluate(*level.step)));
  };
  if (loop && llvm::all_of(loop->loops->loops, isKnown))
    kernel.loops = loop->loops;
}

void Shaper::planThreadRequests() {
  const auto request = [&](const Expr *count, bool isInKernel) {
    if (!count)
      kernel.fewestThreads = std::max(kernel.fewestThreads, abi::DefaultTeamSize);
    else if (evaluate(*count) || (isInKernel && hostCanEvaluate(*count)))
      kernel.threadRequests.push_back(count);
    else
      kernel.fewestThreads = abi::MaxTeamSize;
  };
  for (const Uses *code : reached) {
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
  if (kernel.threadRequests.empty() && kernel.fewestThreads == abi::DefaultTeamSize)
    kernel.fewestThreads = 0;
}

void Shaper::findCrossTeamReductions() {
  const bool isFlat = kernel.shape == KernelShape::Flat;
  for (const Uses *code : reached) {
    for (const RegionPlan *region : code->regions) {
      const bool crossesTeams = region->kind == OMPD_teams || region->kind == OMPD_distribute;
      if (isFlat ? region != inChain(OMPD_for) : !crossesTeams)
        continue;
      for (const VariablePlan &plan : region->variables) {
        if (plan.sharing != Sharing::Reduction)
          continue;
        kernel.crossTeamReductions.push_back(&plan);
        const auto isPassed = [&](const auto &entry) { return target.planOf(*entry.first); };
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

} // namespace

void shapeKernel(Plans &plans, RegionPlan &target) { Shaper(plans, target).shape(); }

bool mayStartParallelRegion(Plans &plans, const Uses &code) {
  return llvm::any_of(plans.reachedFrom(code), [&](const Uses *reached) {
    const auto isParallel = [](const RegionPlan *region) { return region->kind == OMPD_parallel; };
    const auto mayBe = [&](const auto &entry) {
      // A program that asks how many threads it may have should hear of more than one.
      return isUnknown(plans, *entry.first) || entry.first->name == "omp_get_max_threads" ||
             entry.first->name.ends_with("thread_limit");
    };
    return reached->indirectCall || llvm::any_of(reached->regions, isParallel) ||
           llvm::any_of(reached->functions, mayBe);
  });
}

} // namespace ompc
