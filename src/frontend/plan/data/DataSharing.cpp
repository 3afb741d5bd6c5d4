// The data-sharing rules, each with the words in which --explain gives it.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {
namespace {

/// The leaf runs its loop itself, rather than handing ranges of it to an inner one.
bool ownsLoop(const RegionPlan &leaf) {
  const bool onlyDescribes = leaf.parent && leaf.parent->loops == leaf.loops;
  return leaf.loops && !onlyDescribes && !(leaf.kind == OMPD_distribute && leaf.teamFirst);
}

std::optional<Sharing> sharingOf(omp::Clause kind) {
  switch (kind) {
  case OMPC_shared:
    return Sharing::Shared;
  case OMPC_private:
  case OMPC_uses_allocators:
    return Sharing::Private;
  case OMPC_firstprivate:
  case OMPC_is_device_ptr:
  case OMPC_detach:
    return Sharing::FirstPrivate;
  case OMPC_lastprivate:
    return Sharing::LastPrivate;
  case OMPC_linear:
    return Sharing::Linear;
  case OMPC_reduction:
  case OMPC_in_reduction:
    return Sharing::Reduction;
  case OMPC_has_device_addr:
    return Sharing::OnDevice;
  default:
    return std::nullopt;
  }
}

VariablePlan *find(const RegionPlan &leaf, const VarDecl &variable) {
  return const_cast<VariablePlan *>(leaf.planOf(variable));
}

void addListed(Plans &plans, RegionPlan &leaf, const Clause &clause, const ListItem &item) {
  const Sharing sharing = *sharingOf(clause.kind);
  VariablePlan *earlier = find(leaf, *item.variable);
  if (!earlier) {
    leaf.variables.push_back(
        {item.variable, sharing, ("its " + nameOf(clause.kind) + " clause").str(), &clause, &item});
  } else if (std::minmax(sharing, earlier->sharing) ==
             std::minmax(Sharing::FirstPrivate, Sharing::LastPrivate)) {
    earlier->sharing = Sharing::FirstAndLastPrivate;
    earlier->rule = "its firstprivate and lastprivate clauses";
    if (sharing == Sharing::LastPrivate)
      earlier->clause = &clause;
  }
  if (item.variable->isThreadLocal)
    throw plans.diagnostics.error("threadprivate-in-clause"_id, item.expr->range,
                                  "'{0}' is threadprivate, so it cannot be listed in '{1}'",
                                  item.variable->name, nameOf(clause.kind));
}

void addLoopVariable(Plans &plans, RegionPlan &leaf, const VarDecl &variable) {
  if (const Clause *wrong = clauseListing(leaf, variable, {OMPC_firstprivate, OMPC_reduction}))
    throw plans.diagnostics.error("loop-variable-sharing"_id, wrong->range,
                                  "the loop's variable '{0}' is private, so it cannot be listed in "
                                  "'{1}'",
                                  variable.name, nameOf(wrong->kind));
  if (VariablePlan *listed = find(leaf, variable)) {
    // The loop itself keeps its variable linear.
    listed->sharing = listed->sharing == Sharing::Linear   ? Sharing::LastPrivate
                      : listed->sharing == Sharing::Shared ? Sharing::Private
                                                           : listed->sharing;
  } else if (leaf.sibling(OMPD_simd) || leaf.kind == OMPD_loop) {
    leaf.variables.push_back(
        {&variable, Sharing::LastPrivate, "the loop's variable, which keeps its final value"});
  } else {
    leaf.variables.push_back({&variable, Sharing::Private, "the loop's variable"});
  }
}

void linkToOuterReduction(Plans &plans, const RegionPlan &task, VariablePlan &mine) {
  for (const RegionPlan *outer = task.parent; outer; outer = outer->parent) {
    VariablePlan *theirs = find(*outer, *mine.variable);
    if (outer->kind == OMPD_taskgroup &&
        clauseListing(*outer, *mine.variable, {OMPC_task_reduction}))
      return;
    if (!theirs || theirs->sharing != Sharing::Reduction)
      continue;
    if (!theirs->originalForTasks)
      theirs->originalForTasks =
          hiddenVariable(plans.arena, mine.variable->name + ".original",
                         pointerTo(plans.arena, basicType(TypeKind::Void)), {});
    mine.originalFromOutside = theirs->originalForTasks;
    return;
  }
}

bool isDeclaredIn(const RegionPlan &region, const VarDecl &variable) {
  bool isDeclared = false;
  forEachNode(*region.innermost().body, [&](const Stmt &node) {
    if (const auto *declaration = dyn_cast<DeclarationStmt>(&node))
      isDeclared |= llvm::is_contained(declaration->variables, &variable);
  });
  return isDeclared;
}

/// Whether all threads of the team that meets a task see the same variable.
bool isSharedAround(const RegionPlan &task, const VarDecl &variable) {
  for (const RegionPlan *outer = task.parent; outer; outer = outer->parent) {
    const VariablePlan *listed = outer->planOf(variable);
    if ((listed && listed->isPrivate()) ||
        (variable.isAutomatic() && outer->directive != task.directive &&
         isDeclaredIn(*outer, variable)))
      return false;
    const Clause *byDefault = listed ? nullptr : outer->clause(OMPC_default);
    if (byDefault && (byDefault->has("private") || byDefault->has("firstprivate")))
      return false;
    if (outer->kind == OMPD_parallel || outer->kind == OMPD_teams)
      return true;
    if (outer->kind == OMPD_target)
      return !variable.type->isScalar() || clauseListing(*outer, variable, {OMPC_map});
  }
  return variable.hasStaticStorage;
}

VariablePlan implicitSharing(Plans &plans, const RegionPlan &leaf, const VarDecl &variable,
                             const VariableUse &use) {
  if (variable.isHidden)
    return {&variable, leaf.isTask() && !use.escapes ? Sharing::FirstPrivate : Sharing::Shared};
  if (plans.unit.openmp.groupPrivate.contains(&variable))
    return {&variable, Sharing::Shared, "groupprivate"};
  if (const Clause *listed = clauseListing(
          leaf, variable,
          {OMPC_firstprivate, OMPC_lastprivate, OMPC_linear, OMPC_reduction, OMPC_in_reduction}))
    return {&variable, Sharing::Shared, ("an inner leaf has it in " + nameOf(listed->kind)).str()};

  const Clause *byDefault = leaf.clause(OMPC_default);
  if (!byDefault && leaf.isTask() && !isSharedAround(leaf, variable))
    return {&variable, Sharing::FirstPrivate, "a task copies what the team does not share"};
  if (!byDefault)
    return {&variable, Sharing::Shared, "declared outside the region"};
  if (byDefault->has("private"))
    return {&variable, Sharing::Private, "default(private)", byDefault};
  if (byDefault->has("firstprivate"))
    return {&variable, Sharing::FirstPrivate, "default(firstprivate)", byDefault};

  const bool isLoopVariable = llvm::any_of(leaf.uses.regions, [&](const RegionPlan *inside) {
    return inside->loops && inside->loops->iterates(variable);
  });
  if (byDefault->has("none") && !variable.type.isConst && !isLoopVariable)
    plans.diagnostics
        .error("default-none"_id, use.first,
               "'{0}' must be listed in a clause such as 'shared' or 'private'", variable.name)
        .note(byDefault->range, "because of this clause");
  return {&variable, Sharing::Shared, "default(shared)", byDefault};
}

/// What a leaf evaluates in order to set up its private copies and its loop.
Uses usesToStart(const RegionPlan &leaf) {
  UseCollector collector;
  for (const VariablePlan &plan : leaf.variables) {
    collector.visitType(plan.variable->type, plan.variable->range);
    if (plan.sharing == Sharing::Linear && plan.clause->value)
      collector.visit(*plan.clause->value);
    if (plan.sharing == Sharing::Reduction)
      collector.visitObject(*plan.item->expr, UseCollector::Access::Write);
  }
  for (const Clause *clause : leaf.clauses)
    if (clause->kind == OMPC_allocate && clause->value)
      collector.visit(*clause->value);
  for (const CanonicalLoop &loop : leaf.loops ? leaf.loops->loops : std::vector<CanonicalLoop>())
    for (const Expr *part : {loop.lower, loop.bound, loop.step})
      if (part)
        collector.visit(*part);

  Uses uses = collector.take();
  if (leaf.loops) {
    // The outermost loop may start from its own variable's old value.
    uses.variables.remove_if([&](const auto &entry) { return leaf.loops->iterates(*entry.first); });
    uses.add(usesOf(*leaf.loops->loops.front().lower));
    // A transformation makes nothing private.
    for (const CanonicalLoop &loop : leaf.loops->loops)
      if (leaf.transformsLoops() && !loop.declaresVariable)
        uses.add(*loop.variable, {loop.statement->start->range, /*isModified=*/true});
  }
  for (const VariablePlan &plan : leaf.variables) {
    const SourceRange range = plan.item ? plan.item->expr->range : leaf.directive->range;
    if (plan.originalFromOutside)
      uses.add(*plan.originalFromOutside, {range});
    if (plan.sharing > Sharing::Private && plan.sharing < Sharing::Reduction)
      uses.add(*plan.variable, {range, plan.sharing != Sharing::FirstPrivate, false, false, true});
    if (plan.sharing != Sharing::Reduction)
      continue;
    const Reduction &reduction = *plan.item->reduction;
    for (const Expr *code :
         {reduction.combiner, reduction.initializingCall, reduction.priv->initializer})
      if (code)
        for (const auto &function : usesOf(*code).functions)
          uses.functions.insert(function);
  }
  return uses;
}

/// The uses of the leaf's contents that reach past its own variables.
Uses usesPassingThrough(const RegionPlan &leaf) {
  Uses uses = leaf.uses;
  uses.variables.remove_if([&](const auto &entry) {
    const VarDecl *variable = entry.first;
    const VariablePlan *plan = leaf.planOf(*variable);
    return (plan && plan->isPrivate()) || (ownsLoop(leaf) && leaf.loops->iterates(*variable)) ||
           (leaf.kind == OMPD_distribute &&
            (variable == leaf.teamFirst || variable == leaf.teamEnd)) ||
           llvm::any_of(leaf.variables, [&](auto &own) {
             return own.originalForTasks == variable || own.assignmentFlag == variable;
           });
  });
  return uses;
}

void planCaptures(Plans &plans, RegionPlan &leaf) {
  Uses needed = usesToStart(leaf);
  needed.add(usesPassingThrough(leaf));
  for (const auto &[variable, use] : needed.variables) {
    const VariablePlan *plan = leaf.planOf(*variable);
    // A static variable needs no passing, unless an enclosing region may have put a copy in its
    // place.
    const bool needsPassing =
        variable->isAutomatic() || leaf.parent || (plan && plan->sharing == Sharing::FirstPrivate);
    if (variable->isThreadLocal || !needsPassing ||
        plans.unit.openmp.groupPrivate.contains(variable) ||
        (leaf.isOnDevice && plans.isTeamShared(*variable) && !variable->isAutomatic()))
      continue;

    // An event's handle gets its value only once the task is made, and an allocator may be a
    // capture too.
    const bool isOnlyCopied = plan && plan->sharing == Sharing::FirstPrivate &&
                              !clauseListing(leaf, *variable, {OMPC_detach, OMPC_allocate});
    bool isByValue =
        isPassable(variable->type) && (isOnlyCopied || (variable->isHidden && !use.escapes));
    // A reduction through a pointer shares the pointer itself.
    const bool isShared = !plan || !plan->isPrivate() ||
                          (plan->sharing == Sharing::Reduction && !isa<NameExpr>(plan->item->expr));
    if (isPassable(variable->type) && !isByValue && !variable->isHidden && !leaf.isTask() &&
        isShared)
      isByValue =
          leaf.liberties.emplace_back(considerByValue(plans, leaf, *variable, use)).isGranted();
    leaf.captures.push_back({variable, isByValue});
  }
}

} // namespace

const Clause *clauseListing(const RegionPlan &leaf, const VarDecl &variable,
                            std::initializer_list<omp::Clause> kinds) {
  for (const Clause &clause : leaf.directive->clauses)
    if (llvm::is_contained(kinds, clause.kind) &&
        llvm::any_of(clause.items,
                     [&](const ListItem &item) { return item.variable == &variable; }))
      return &clause;
  return nullptr;
}

bool isPrivateAround(const RegionPlan &leaf, const VarDecl &variable) {
  for (const RegionPlan *outer = leaf.parent; outer; outer = outer->parent) {
    const VariablePlan *listed = outer->planOf(variable);
    const Clause *byDefault = outer->clause(OMPC_default);
    if (listed ? listed->isPrivate()
               : byDefault && (byDefault->has("private") || byDefault->has("firstprivate")))
      return true;
  }
  return false;
}

void planExplicitSharing(Plans &plans, RegionPlan &leaf) {
  for (const Clause *clause : leaf.clauses)
    for (const ListItem &item : clause->items)
      // What the inner leaves hand back must be the device's original, not a copy of it.
      if (sharingOf(clause->kind) &&
          !(leaf.kind == OMPD_target && leaf.inner && clause->kind == OMPC_firstprivate &&
            clauseListing(leaf, *item.variable, {OMPC_lastprivate, OMPC_map})))
        addListed(plans, leaf, *clause, item);
  if (ownsLoop(leaf) && !leaf.transformsLoops()) {
    for (const CanonicalLoop &loop : leaf.loops->loops)
      if (!loop.declaresVariable)
        addLoopVariable(plans, leaf, *loop.variable);
    for (const VarDecl *variable : leaf.loops->orderedVariables)
      addLoopVariable(plans, leaf, *variable);
  }
  for (VariablePlan &plan : leaf.variables) {
    if (plan.clause && plan.clause->kind == OMPC_in_reduction)
      linkToOuterReduction(plans, leaf, plan);
    if (plan.clause && plan.clause->has("conditional"))
      plan.assignmentFlag = hiddenVariable(plans.arena, plan.variable->name + ".is.assigned",
                                           basicType(TypeKind::Bool), {});
  }
}

void useAssignmentFlags(Plans &plans, RegionPlan &leaf) {
  for (const RegionPlan *outer = leaf.parent; outer; outer = outer->parent) {
    for (const VariablePlan &copy : outer->variables) {
      if (!copy.assignmentFlag)
        continue;
      const VariablePlan *own = leaf.planOf(*copy.variable);
      const VariableUse use = leaf.uses.variables.lookup(copy.variable);
      if (leaf.kind == OMPD_target && use.isModified && own && own->sharing == Sharing::Mapped)
        plans.diagnostics.error("conditional-in-target"_id, use.first,
                                "'{0}' is a conditional lastprivate; assigning it in a target "
                                "region is not supported",
                                copy.variable->name);
      const bool isIterated = leaf.loops && leaf.loops->iterates(*copy.variable);
      if (leaf.kind != OMPD_target && (own || use.isModified || isIterated))
        leaf.uses.add(*copy.assignmentFlag, {.isModified = true, .escapes = true});
    }
    if (outer->kind == OMPD_target)
      return;
  }
}

void planImplicitSharing(Plans &plans, RegionPlan &leaf) {
  if (!leaf.isTask() && leaf.kind != OMPD_teams && leaf.kind != OMPD_parallel)
    return;
  Uses inside = usesPassingThrough(leaf);
  if (leaf.kind == OMPD_taskloop)
    inside.add(usesToStart(leaf));
  for (const auto &[variable, use] : inside.variables)
    if (!leaf.planOf(*variable) && !variable->isThreadLocal)
      leaf.variables.push_back(implicitSharing(plans, leaf, *variable, use));
  planCaptures(plans, leaf);
}

Uses usesFromOutside(const RegionPlan &leaf) {
  UseCollector clauses;
  for (const Clause *clause : leaf.clauses) {
    if (clause->value)
      clauses.visit(*clause->value);
    for (const Iterator &iterator : clause->iterators)
      for (const Expr *part : {iterator.begin, iterator.end, iterator.step})
        clauses.visit(*part);
    const bool isWritten = clause->kind == OMPC_map || clause->kind == OMPC_from ||
                           clause->kind == OMPC_copyprivate || clause->kind == OMPC_detach ||
                           clause->kind == OMPC_depend || clause->kind == OMPC_depobj ||
                           clause->kind == OMPC_init || clause->kind == OMPC_destroy;
    if (isWritten || (!sharingOf(clause->kind) && clause->kind != OMPC_allocate))
      for (const ListItem &item : clause->items)
        // Writing is the safe guess for `depend` too: it needs the variable's true address.
        clauses.visitObject(*item.expr,
                            isWritten ? UseCollector::Access::Write : UseCollector::Access::Read);
  }

  Uses uses = clauses.take();
  for (const Clause *clause : leaf.clauses)
    for (const Iterator &iterator : clause->iterators)
      uses.variables.erase(iterator.variable);
  if (leaf.kind == OMPD_for && leaf.teamFirst) {
    uses.add(*leaf.teamFirst, {});
    uses.add(*leaf.teamEnd, {});
  }
  uses.add(usesToStart(leaf));
  uses.regions.push_back(&leaf);
  uses.add(usesPassingThrough(leaf));
  for (const VariablePlan &plan : leaf.variables)
    if (plan.sharing == Sharing::OnDevice)
      uses.add(*plan.variable, {leaf.directive->range, true});
  return uses;
}

} // namespace ompc
