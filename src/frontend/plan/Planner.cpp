// A directive is planned from the outside in, since a region's place decides what it means, and
// then completed from the inside out, since it must supply whatever its contents use.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Constant.h"
#include "frontend/source/Diagnostics.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

/// Collects the uses of the code in one region, and plans the constructs that it meets there.
class Planner : public UseCollector {
public:
  Planner(Plans &plans, const FunctionDecl &function, const RegionPlan *region, bool isOnDevice)
      : plans(plans), function(function), region(region), isOnDevice(isOnDevice) {}

private:
  void visitConstruct(const ConstructStmt &construct) override;
  const Expr *variantOf(const CallExpr &call) override;
  void declare(const VarDecl &variable) override;
  void checkLimits(const Directive &directive) const;
  const RegionPlan *planDirective(const Directive &directive, const Stmt *body);
  const RegionPlan *planInTask(const Directive &directive, const Stmt &body);
  std::vector<RegionPlan *> makeLeaves(const Directive &directive, const Stmt *body, bool onDevice);
  const Clause *precompute(const Clause &clause, std::vector<const VarDecl *> &variables);
  void planBody(RegionPlan &last);
  void completeInnerLeaves(llvm::ArrayRef<RegionPlan *> leaves);
  Uses complete(RegionPlan &leaf);

  Plans &plans;
  const FunctionDecl &function;
  const RegionPlan *region;
  const bool isOnDevice;
  /// How many constructs lie around the code in hand, and how many times it is compiled.
  unsigned depth = 0;
  size_t versions = 1;
};

const Expr *Planner::variantOf(const CallExpr &call) {
  if (isOnDevice)
    checkFormatForDevice(call, plans.diagnostics);
  const Expr *chosen =
      selectCall(call, plans.unit.openmp, {region, isOnDevice, plans.options.device}, plans.arena);
  return chosen ? plans.variantCalls[{&call, region, isOnDevice}] = chosen : nullptr;
}

void Planner::declare(const VarDecl &variable) {
  UseCollector::declare(variable);
  const auto allocation = plans.unit.openmp.allocations.find(&variable);
  if (allocation != plans.unit.openmp.allocations.end() && allocation->second.value)
    visit(*allocation->second.value);
}

void Planner::checkLimits(const Directive &directive) const {
  if (depth > limits::ConstructDepth)
    plans.diagnostics.error("constructs-too-deep"_id, directive.nameRange,
                            "more than {0} OpenMP constructs lie one inside the other here",
                            limits::ConstructDepth);
  else if (versions > limits::StatementVersions)
    plans.diagnostics.error("too-many-versions"_id, directive.nameRange,
                            "this metadirective and those around it would need more than {0} "
                            "versions of one statement",
                            limits::StatementVersions);
  else
    return;
  throw Fatal{};
}

void Planner::visitConstruct(const ConstructStmt &construct) {
  std::vector<std::pair<const Expr *, const Directive *>> variants{{nullptr, construct.directive}};
  if (construct.directive->kind == OMPD_metadirective)
    variants = selectVariants(*construct.directive, {region, isOnDevice, plans.options.device},
                              plans.arena);

  const llvm::SaveAndRestore deeper(depth, depth + 1);
  const llvm::SaveAndRestore multiplied(versions, versions * variants.size());
  checkLimits(*construct.directive);

  std::vector<Alternative> alternatives;
  for (const auto &[condition, directive] : variants) {
    if (condition)
      visit(*condition);
    const bool takesBody = directive && hasBody(*directive);
    try {
      if (takesBody && !construct.body)
        throw plans.diagnostics.error("variant-without-statement"_id, directive->nameRange,
                                      "'{0}' needs a statement after the metadirective",
                                      nameOf(directive->kind));
      alternatives.push_back(
          {condition,
           directive ? planDirective(*directive, takesBody ? construct.body : nullptr) : nullptr});
    } catch (const Reported &) {
    }
    if (!takesBody && construct.body)
      visit(*construct.body);
  }
  plans.alternatives[{&construct, region, isOnDevice}] = std::move(alternatives);
}

/// A `target` takes part in a task reduction from inside a task, whose copies it maps (OpenMP 5.2,
/// 13.8). The task is not deferred, which `nowait` only permits.
const RegionPlan *Planner::planInTask(const Directive &directive, const Stmt &body) {
  auto *task = plans.arena.make<Directive>(OMPD_task, directive.range, directive.nameRange);
  auto *target = plans.arena.make<Directive>(directive);
  auto *never = plans.arena.make<IntegerExpr>();
  never->type = basicType(TypeKind::Int);
  never->value = llvm::APSInt(32, /*isUnsigned=*/false);
  task->clauses = {{.kind = OMPC_if, .value = never},
                   {.kind = OMPC_default, .keywords = {"shared"}}};
  target->clauses.clear();
  for (const Clause &clause : directive.clauses) {
    if (clause.kind == OMPC_in_reduction)
      target->clauses.push_back({OMPC_map, clause.range, {"always", "tofrom"}, clause.items});
    if (clause.kind != OMPC_nowait)
      (clause.kind == OMPC_in_reduction || clause.kind == OMPC_depend ? task : target)
          ->clauses.push_back(clause);
  }
  auto *inside = plans.arena.make<ConstructStmt>();
  inside->directive = target;
  inside->body = &body;
  return planDirective(*task, inside);
}

const RegionPlan *Planner::planDirective(const Directive &directive, const Stmt *body) {
  if (isTargetFamily(directive.kind) && directive.clause(OMPC_in_reduction))
    return planInTask(directive, *body);
  const std::vector<RegionPlan *> leaves = makeLeaves(directive, body, isOnDevice);
  RegionPlan &first = *leaves.front();
  plans.directives.push_back(&first);
  plans.usesDevices |= isTargetFamily(first.kind) || first.kind == OMPD_interop;
  checkNesting(first, plans.diagnostics);
  if (isOnDevice && isTargetFamily(first.kind)) {
    plans.diagnostics.warn("device-construct-on-device"_id, directive.nameRange,
                           "'{0}' is compiled for the device too, where reaching this '{1}' "
                           "stops the program",
                           function.name, nameOf(first.kind));
    return &first;
  }
  completeInnerLeaves(leaves);

  if (first.kind != OMPD_target) {
    uses.add(complete(first));
  } else {
    const std::vector<RegionPlan *> kernelLeaves = makeLeaves(directive, body, true);
    RegionPlan &kernel = *kernelLeaves.front();
    completeInnerLeaves(kernelLeaves);
    // The stub passes the same arguments to both, so they get whatever either of them uses.
    for (const auto &[variable, use] : kernel.uses.variables)
      first.uses.add(*variable, use);
    uses.add(complete(first));
    kernel.variables = first.variables;
    kernel.captures = first.captures;
    for (Capture &capture : kernel.captures)
      capture.isByValue &= !capture.hasOneCopy;
    kernel.maps = first.maps;
    first.onDevice = &kernel;
    plans.targets.push_back(&first);
    plans.kernels.push_back(&kernel);
  }

  for (const VarDecl *variable : first.precomputed) {
    declare(*variable);
    visit(*variable->initializer);
  }
  return &first;
}

std::vector<RegionPlan *> Planner::makeLeaves(const Directive &directive, const Stmt *body,
                                              bool onDevice) {
  std::vector<const Clause *> clauses;
  std::vector<const VarDecl *> precomputed;
  const bool isCombined = !omp::isLeafConstruct(directive.kind) || directive.kind == OMPD_target;
  // The host needs the size of the league before the kernel starts (OpenMP 5.2, 10.2).
  const bool shapesLaunch = region && region->kind == OMPD_target &&
                            omp::getLeafConstructsOrSelf(directive.kind).front() == OMPD_teams;
  for (const Clause &clause : directive.clauses) {
    llvm::append_range(precomputed, clause.lengths);
    if (shapesLaunch && (clause.kind == OMPC_num_teams || clause.kind == OMPC_thread_limit ||
                         clause.kind == OMPC_if))
      clauses.push_back(precompute(clause, const_cast<RegionPlan *>(region)->precomputed));
    else
      clauses.push_back(isCombined ? precompute(clause, precomputed) : &clause);
  }

  std::vector<RegionPlan *> leaves;
  const LoopNest *nest = nullptr;
  for (Leaf &leaf : splitIntoLeaves(directive, clauses, region, body, plans.diagnostics)) {
    auto *plan = plans.arena.make<RegionPlan>(leaf.kind, &directive, &function, onDevice);
    plan->parent = !leaves.empty() ? leaves.back() : onDevice == isOnDevice ? region : nullptr;
    plan->clauses = std::move(leaf.clauses);
    if (isLoopLeaf(leaf.kind)) {
      if (!nest)
        nest = plans.arena.make<LoopNest>(analyzeLoopNest(directive, *body, plans.diagnostics));
      plan->loops = nest;
      plans.loops.push_back(plan);
    }
    if (leaf.kind == OMPD_for && leaves.size() > 1 && leaves.end()[-2]->kind == OMPD_distribute) {
      const QualType count = basicType(TypeKind::UnsignedLong);
      RegionPlan &distribute = *leaves.end()[-2];
      plan->teamFirst = distribute.teamFirst = hiddenVariable(plans.arena, "team.first", count, {});
      plan->teamEnd = distribute.teamEnd = hiddenVariable(plans.arena, "team.end", count, {});
    }
    if (!leaves.empty())
      leaves.back()->inner = plan;
    leaves.push_back(plan);
  }
  leaves.front()->precomputed = std::move(precomputed);
  leaves.back()->body = body;
  for (RegionPlan *leaf : leaves) {
    planExplicitSharing(plans, *leaf);
    if (plans.options.reproducibleSums)
      planReproducibleSums(plans, *leaf);
  }
  return leaves;
}

const Clause *Planner::precompute(const Clause &clause, std::vector<const VarDecl *> &variables) {
  // An allocator may be one that the region itself makes.
  if (!clause.value || evaluate(*clause.value) ||
      (clause.kind == OMPC_allocate && variableOf(*clause.value)))
    return &clause;
  const Clause *&rewritten = plans.precomputedClauses[&clause];
  if (!rewritten) {
    const Expr &value = *clause.value;
    VarDecl *variable = hiddenVariable(plans.arena, nameOf(clause.kind), value.type, value.range);
    variable->initializer = &value;
    auto *read = plans.arena.make<CastExpr>();
    read->castKind = CastKind::Load;
    read->operand = nameExpr(plans.arena, *variable, value.range);
    read->type = value.type;
    read->range = value.range;
    auto *copy = plans.arena.make<Clause>(clause);
    copy->value = read;
    rewritten = copy;
  }
  variables.push_back(variableOf(*rewritten->value));
  return rewritten;
}

std::vector<std::vector<const Stmt *>> structuredBlocksOf(const RegionPlan &last) {
  if (last.kind == OMPD_sections)
    return last.sections;
  if (last.scan)
    return {last.scan->inputPhase, last.scan->scanPhase};
  if (last.loops)
    return {last.loops->before, {last.loops->body}, last.loops->after};
  if (last.body)
    return {{last.body}};
  return {};
}

void Planner::planBody(RegionPlan &last) {
  Diagnostics &diagnostics = plans.diagnostics;
  if (last.kind == OMPD_sections)
    last.sections = splitIntoSections(*last.body, diagnostics);
  if (last.kind == OMPD_atomic)
    last.atomic = analyzeAtomic(*last.directive, *last.body, plans.unit.openmp, diagnostics);
  if (last.kind == OMPD_dispatch && !dispatchedCall(last))
    throw diagnostics.error("dispatch-without-call"_id, last.body->range,
                            "'dispatch' must be followed by a call of a function by its name, as "
                            "in 'f(x);' or 'y = f(x);'");
  if (last.loops)
    last.scan = splitAtScan(*last.directive, *last.loops, diagnostics);

  Planner inside(plans, function, &last, last.isOnDevice);
  inside.depth = depth;
  inside.versions = versions;
  for (const std::vector<const Stmt *> &block : structuredBlocksOf(last)) {
    checkJumps(block, &last, diagnostics);
    for (const Stmt *statement : block)
      inside.visit(*statement);
  }
  last.uses = inside.take();
  // A device's cancel-var is false.
  last.isCancellable = !last.isOnDevice && llvm::any_of(last.uses.regions, [&](auto *each) {
    return each->parent == &last && each->clause(OMPC_cancellation_construct_type);
  });
  if (last.atomic)
    last.uses.markAtomic(*last.atomic->x);
}

void Planner::completeInnerLeaves(llvm::ArrayRef<RegionPlan *> leaves) {
  planBody(*leaves.back());
  for (size_t i = leaves.size() - 1; i > 0; --i)
    leaves[i - 1]->uses = complete(*leaves[i]);
}

/// Returns what the leaf, with its clauses, uses of the code around it.
Uses Planner::complete(RegionPlan &leaf) {
  if (leaf.kind == OMPD_target)
    planTargetData(plans, leaf);
  useAssignmentFlags(plans, leaf);
  planImplicitSharing(plans, leaf);
  if (leaf.kind != OMPD_target && isTargetFamily(leaf.kind))
    leaf.maps = planMaps(plans, leaf.clauses, leaf.directive->defaultMappers);
  if (leaf.kind == OMPD_target_data || leaf.kind == OMPD_target_enter_data)
    mapPointersOnTheWay(plans, leaf);

  for (MapPlan &map : leaf.maps) {
    if (const VarDecl *pointer = map.mayAttach ? variableOf(*map.basePointer) : nullptr)
      map.mayAttach = plans.factsOf(function).mayBeMapped(*pointer);
    map.isLinked =
        !map.basePointer && plans.isLinked(*map.variable) && !isPrivateAround(leaf, *map.variable);
  }

  if (leaf.kind == OMPD_parallel && leaf.isOnDevice)
    for (const Capture &capture : leaf.captures)
      if (!capture.isByValue)
        plans.sharedWithParallel.insert(capture.variable);
  return usesFromOutside(leaf);
}

Uses planFunction(Plans &plans, const FunctionDecl &function, bool isOnDevice) {
  if (plans.unit.openmp.hasConstructs)
    checkJumps(function.body, nullptr, plans.diagnostics);
  Planner planner(plans, function, nullptr, isOnDevice);
  planner.visit(*function.body);
  return planner.take();
}

VarDecl *hiddenVariable(Arena &arena, const llvm::Twine &name, QualType type, SourceRange range) {
  auto *variable = arena.make<VarDecl>();
  variable->name = arena.save(name);
  variable->type = type.unqualified();
  variable->range = range;
  variable->isHidden = true;
  return variable;
}

const Expr *nameExpr(Arena &arena, const VarDecl &variable, SourceRange range) {
  auto *name = arena.make<NameExpr>();
  name->decl = &variable;
  name->type = variable.type;
  name->range = range;
  name->isLValue = true;
  return name;
}

bool asksForTeamMemory(const Clause &allocate) {
  constexpr int ContentionGroup = 6, ParallelTeam = 7; // their values in omp.h
  const auto allocator = allocate.value ? evaluateInteger(*allocate.value) : std::nullopt;
  return allocator && (*allocator == ContentionGroup || *allocator == ParallelTeam);
}

} // namespace ompc
