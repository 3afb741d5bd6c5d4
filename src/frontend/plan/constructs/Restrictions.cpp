// Refuses regions that would hang or mean nothing where they stand.
#include "frontend/plan/Planning.h"

#include "abi/PrintLog.h"
#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {
namespace {

/// Every thread of the team has to reach it.
bool isCollective(omp::Directive kind) {
  return llvm::is_contained({OMPD_for, OMPD_sections, OMPD_single, OMPD_scope, OMPD_barrier}, kind);
}

/// The threads of the team do not run its code together.
bool dividesTheTeam(omp::Directive kind) {
  return llvm::is_contained({OMPD_for, OMPD_sections, OMPD_single, OMPD_masked, OMPD_critical,
                             OMPD_ordered, OMPD_task, OMPD_taskloop},
                            kind);
}

/// As the user knows it: a `loop` has become other leaves by now.
llvm::StringRef writtenName(const RegionPlan &leaf) {
  return nameOf(leaf.directive->hasLeaf({OMPD_loop}) && !leaf.directive->hasLeaf({leaf.kind})
                    ? OMPD_loop
                    : leaf.kind);
}

/// OpenMP 5.2, 16.1.
void checkCancellation(const RegionPlan &region, Diagnostics &diagnostics) {
  const llvm::StringRef wanted = region.clause(OMPC_cancellation_construct_type)->keywords.front();
  const RegionPlan *parent = region.parent;
  if (!parent || (parent->isTask()                 ? "taskgroup"
                  : parent->kind == OMPD_taskgroup ? ""
                                                   : writtenName(*parent)) != wanted)
    throw diagnostics.error("misplaced-cancel"_id, region.directive->nameRange,
                            "'{0} {1}' must stand directly inside a '{2}' construct",
                            nameOf(region.kind), wanted, wanted == "taskgroup" ? "task" : wanted);
  for (const omp::Clause kind : {OMPC_nowait, OMPC_ordered})
    if (parent->clause(kind))
      throw diagnostics.error("uncancellable"_id, region.directive->nameRange,
                              "a construct that has '{0}' cannot be cancelled", nameOf(kind));
}

/// The enclosing region that makes this one's place wrong, if any.
const RegionPlan *findConflict(const RegionPlan &region) {
  const RegionPlan *parent = region.parent;
  if (parent && isTargetFamily(region.kind))
    if (const RegionPlan *target = parent->enclosing(OMPD_target))
      return target;
  if (parent && parent->kind == OMPD_simd &&
      !llvm::is_contained({OMPD_simd, OMPD_atomic, OMPD_ordered, OMPD_loop, OMPD_tile, OMPD_unroll,
                           OMPD_nothing, OMPD_assume, OMPD_error},
                          region.kind))
    return parent;
  for (; parent && !llvm::is_contained({OMPD_parallel, OMPD_target}, parent->kind);
       parent = parent->parent)
    if (isCollective(region.kind) && (dividesTheTeam(parent->kind) || parent->kind == OMPD_teams))
      return parent;
  return nullptr;
}

void checkTeams(const RegionPlan &teams, Diagnostics &diagnostics) {
  const RegionPlan *parent = teams.parent;
  while (parent && (parent->kind == OMPD_target_data ||
                    (parent->transformsLoops() && !parent->enclosing(OMPD_target))))
    parent = parent->parent;
  const auto *only =
      parent && parent->body ? dyn_cast<ConstructStmt>(&withoutBraces(*parent->body)) : nullptr;
  if (!parent || (parent->kind == OMPD_target && only))
    return;
  throw diagnostics
      .error("misplaced-teams"_id, teams.directive->nameRange,
             "'teams' must be the only statement of a 'target' region, or stand outside all "
             "regions: every team runs the whole kernel")
      .note(parent->directive->nameRange, "the enclosing region starts here");
}

class JumpChecker {
public:
  JumpChecker(const RegionPlan *region, Diagnostics &diagnostics)
      : region(region), diagnostics(diagnostics) {}

  struct Targets {
    bool forBreak = false, forContinue = false, forCase = false;
  };

  void visit(const Stmt &node, Targets targets) {
    if (isa<ConstructStmt>(node))
      return;
    if (const auto *label = dyn_cast<LabelStmt>(&node))
      labels.insert(label);
    if (const auto *jump = dyn_cast<GotoStmt>(&node); jump && jump->label)
      jumps.push_back(jump);
    if (isa<BreakStmt>(node) && !targets.forBreak)
      refuse(node, "break");
    if (isa<ContinueStmt>(node) && !targets.forContinue)
      refuse(node, "continue");
    if (isa<CaseStmt>(node) && !targets.forCase)
      refuse(node, "case");
    if (isa<ReturnStmt>(node) && region)
      refuse(node, "return");

    targets.forContinue |= isa<ForStmt, WhileStmt, DoStmt>(node);
    targets.forBreak |= isa<ForStmt, WhileStmt, DoStmt, SwitchStmt>(node);
    targets.forCase |= isa<SwitchStmt>(node);
    forEachChild(node, [&](const Stmt &child) { visit(child, targets); });
  }

  void checkLabels() {
    for (const GotoStmt *jump : jumps)
      if (!labels.contains(jump->label))
        refuse(*jump, "goto");
  }

private:
  void refuse(const Stmt &jump, llvm::StringRef keyword) {
    const Reported error = diagnostics.error(
        "jump-across-region"_id, jump.range, "'{0}' cannot cross the edge of an OpenMP {1}",
        keyword,
        region && region->loops ? "loop, whose iterations run at the same time" : "region");
    if (region)
      error.note(region->directive->nameRange, "the region starts here");
  }

  const RegionPlan *region;
  Diagnostics &diagnostics;
  llvm::DenseSet<const LabelStmt *> labels;
  std::vector<const GotoStmt *> jumps;
};

} // namespace

void checkNesting(const RegionPlan &region, Diagnostics &diagnostics) {
  const SourceRange place = region.directive->nameRange;
  const RegionPlan *parent = region.parent;
  if (const RegionPlan *outer = findConflict(region))
    throw diagnostics
        .error("bad-nesting"_id, place, "'{0}' cannot stand inside '{1}'{2}", writtenName(region),
               writtenName(*outer),
               isCollective(region.kind) ? " without a 'parallel' region between them" : "")
        .note(outer->directive->nameRange, "the enclosing region starts here");
  if (region.kind == OMPD_teams)
    checkTeams(region, diagnostics);
  if (region.kind == OMPD_distribute && parent && parent->kind != OMPD_teams)
    throw diagnostics.error(
        "distribute-without-teams"_id, place,
        "this '{0}' shares a loop among teams, so it must stand directly inside 'teams'",
        writtenName(region));
  if (region.kind == OMPD_cancel || region.kind == OMPD_cancellation_point)
    checkCancellation(region, diagnostics);
  if (region.kind == OMPD_ordered && parent && !region.clause(OMPC_simd))
    if (const RegionPlan *loop = parent->enclosing(OMPD_for); !loop || !loop->clause(OMPC_ordered))
      throw diagnostics.error("ordered-without-clause"_id, place,
                              "'ordered' must stand in a 'for' loop that has an 'ordered' clause");
  if (region.kind == OMPD_critical && parent)
    for (const RegionPlan *outer = parent; outer; outer = outer->parent)
      if (outer->kind == OMPD_critical && outer->directive->argument == region.directive->argument)
        throw diagnostics.error("nested-critical"_id, place,
                                "this 'critical' would wait for ever for the one around it, which "
                                "has the same name");
  if (llvm::is_contained({OMPD_section, OMPD_scan}, region.kind))
    throw diagnostics.error("misplaced-separator"_id, place,
                            "'{0}' must stand directly in the block of {1}", nameOf(region.kind),
                            region.kind == OMPD_scan ? "a loop that has 'reduction(inscan, ...)'"
                                                     : "a 'sections' construct");
}

void checkFormatForDevice(const CallExpr &call, Diagnostics &diagnostics) {
  const FunctionDecl *callee = call.directCallee();
  if (!callee || !routineOf(*callee).has(Routine::Prints) || call.arguments.empty())
    return;
  const auto *format = dyn_cast<StringExpr>(call.arguments.front()->written());
  for (const char *rest = format ? format->bytes.c_str() : ""; (rest = std::strchr(rest, '%'));) {
    const abi::Conversion conversion(rest);
    if (conversion.argument == abi::Conversion::Unsupported)
      diagnostics.error("conversion-on-device"_id, format->range,
                        "a device's 'printf' does not support '{0}'",
                        std::string_view(rest, conversion.end));
    rest = conversion.end;
  }
}

void checkJumps(llvm::ArrayRef<const Stmt *> block, const RegionPlan *region,
                Diagnostics &diagnostics) {
  JumpChecker checker(region, diagnostics);
  for (const Stmt *statement : block)
    checker.visit(*statement, {.forContinue = region && region->loops});
  checker.checkLabels();
}

} // namespace ompc
