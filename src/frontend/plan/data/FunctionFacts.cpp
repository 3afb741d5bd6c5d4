// Finds the variables whose addresses are taken, and those that threads or tasks change.
#include "frontend/plan/FunctionFacts.h"

#include "frontend/ast/Walk.h"
#include "frontend/library/Routines.h"

namespace ompc {

/// The one thread that meets it carries it out, and goes on only when it has ended. What a team's
/// serial code changes is the team's own, unless it takes a lock.
static bool isSequential(const Directive &directive, const Uses &uses) {
  const auto locks = [](auto &called) { return routineOf(*called.first).has(Routine::TakesLock); };
  const auto isListed = [&](omp::Directive leaf) {
    return isTargetFamily(leaf) || (leaf == OMPD_teams && llvm::none_of(uses.functions, locks)) ||
           llvm::is_contained({OMPD_distribute, OMPD_for, OMPD_simd, OMPD_loop, OMPD_sections,
                               OMPD_single, OMPD_scope, OMPD_masked, OMPD_master, OMPD_ordered,
                               OMPD_taskgroup, OMPD_tile, OMPD_unroll, OMPD_assume},
                              leaf);
  };
  return !directive.clause(OMPC_nowait) &&
         llvm::all_of(omp::getLeafConstructsOrSelf(directive.kind), isListed);
}

FunctionFacts::FunctionFacts(const FunctionDecl &function, const OpenMPDeclarations &declarations)
    : uses(usesOf(*function.body)) {
  struct KeepingLocals : UseCollector {
    explicit KeepingLocals(const OpenMPDeclarations &declarations) : declarations(declarations) {}
    void declare(const VarDecl &variable) override {
      uses.add(variable, {variable.range, false, variable.cleanup != nullptr});
      if (const Expr *allocator = declarations.allocations.lookup(&variable).value)
        visit(*allocator);
    }
    const OpenMPDeclarations &declarations;
  } all(declarations);
  for (const VarDecl *length : function.parameterLengths)
    if (length->initializer)
      all.visit(*length->initializer);
  all.visit(*function.body);
  for (const auto &[variable, use] : all.take().variables)
    if (use.escapes)
      escaping.insert(variable);

  forEachNode(*function.body, [&](const Stmt &node) {
    const auto *construct = dyn_cast<ConstructStmt>(&node);
    if (!construct)
      return;
    for (const Clause &clause : construct->directive->clauses) {
      mayMapAnyPointer |= clause.kind == OMPC_defaultmap || clause.variant;
      for (const ListItem &item : clause.items)
        if (clause.kind == OMPC_map && isa<NameExpr>(item.expr))
          mapped.insert(item.variable);
    }
    const Directive &directive = *construct->directive;
    if (isSequential(directive, uses))
      return;
    // The clauses of a construct that its thread waits for take effect before or after it.
    const bool isDeferred =
        directive.clause(OMPC_nowait) || directive.hasLeaf({OMPD_task, OMPD_taskloop});
    for (const auto &[variable, use] :
         usesOf(isDeferred || !construct->body ? node : *construct->body).variables)
      if (use.isModified)
        changedConcurrently.insert(variable);
  });
}

bool FunctionFacts::mayBeMapped(const VarDecl &variable) const {
  return !variable.isAutomatic() || escapes(variable) || mapped.contains(&variable) ||
         mayMapAnyPointer;
}

bool isPassable(QualType type) {
  return type->isScalar() && !type->isComplex() && type->size() <= sizeof(uint64_t);
}

} // namespace ompc
