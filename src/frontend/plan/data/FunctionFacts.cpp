// Finds the variables whose addresses are taken, and those that threads or tasks change.
#include "frontend/plan/data/FunctionFacts.h"

#include "frontend/ast/Walk.h"

namespace ompc {

static bool runsConcurrently(const Directive &directive) {
  return directive.clause(OMPC_nowait) ||
         directive.hasLeaf(
             {OMPD_parallel, OMPD_task, OMPD_taskloop, OMPD_atomic, OMPD_metadirective});
}

FunctionFacts::FunctionFacts(const FunctionDecl &function) : uses(usesOf(*function.body)) {
  struct KeepingLocals : UseCollector {
    void declare(const VarDecl &variable) override {
      uses.add(variable, {variable.range, false, variable.cleanup != nullptr});
    }
  } all;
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
    if (!construct->body || !runsConcurrently(*construct->directive))
      return;
    for (const auto &[variable, use] : usesOf(*construct->body).variables)
      if (use.isModified)
        changedConcurrently.insert(variable);
  });
}

bool FunctionFacts::isSteady(const VarDecl &variable) const {
  return variable.isAutomatic() && !variable.type.isVolatile && !escapes(variable) &&
         !changedConcurrently.contains(&variable);
}

bool FunctionFacts::mayBeMapped(const VarDecl &variable) const {
  return !variable.isAutomatic() || escapes(variable) || mapped.contains(&variable) ||
         mayMapAnyPointer;
}

bool isPassable(QualType type) {
  return type->isScalar() && !type->isComplex() && type->size() <= sizeof(uint64_t);
}

} // namespace ompc
