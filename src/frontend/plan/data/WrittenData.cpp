// Follows each assignment to its variable, and gives up at a pointer whose origin is not plain.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"

namespace ompc {

static bool passesNoPointer(const CallExpr &call) {
  return call.directCallee() && llvm::all_of(call.arguments, [](const Expr *argument) {
           return argument->type->isArithmetic() || isa<StringExpr>(argument->written());
         });
}

std::optional<llvm::DenseSet<const VarDecl *>> writtenData(const Plans &plans,
                                                           const RegionPlan &target) {
  llvm::DenseSet<const VarDecl *> written;
  for (const auto &[variable, use] : target.uses.variables)
    if (use.isModified)
      written.insert(variable);

  // A function that is handed no pointer can still write through one in a static variable.
  bool isKnown = llvm::none_of(plans.deviceVariables, [&](const VarDecl *variable) {
    return plans.isLinked(*variable) || !withoutArrays(variable->type)->isArithmetic();
  });
  forEachNode(*target.innermost().body, [&](const Stmt &node) {
    if (const auto *call = dyn_cast<CallExpr>(&node))
      isKnown &= passesNoPointer(*call);
    // What a metadirective writes depends on the device, and one stub serves them all.
    const auto *construct = dyn_cast<ConstructStmt>(&node);
    isKnown &= !isBuiltinOnObject(node) &&
               !(construct && construct->directive->kind == OMPD_metadirective);
    const Expr *object = objectWrittenBy(node);
    const Root root = object ? rootOf(*object) : Root{};
    if (!object || (root.variable && !root.pointer))
      return;
    const VarDecl *pointer = root.pointer ? variableOf(*root.pointer) : nullptr;
    const VariablePlan *plan = pointer ? target.planOf(*pointer) : nullptr;
    isKnown &= plan && plan->sharing == Sharing::TranslatedPointer &&
               !target.uses.variables.lookup(pointer).isModified;
    written.insert(pointer);
  });
  return isKnown ? std::optional(std::move(written)) : std::nullopt;
}

} // namespace ompc
