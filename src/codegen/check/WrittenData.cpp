// Follows each assignment to its variable, and gives up at a pointer whose origin is not plain.
#include "codegen/check/Checks.h"
#include "frontend/ast/Walk.h"

namespace ompc {

static const Expr *objectWrittenBy(const Stmt &node) {
  if (const auto *assignment = dyn_cast<AssignExpr>(&node))
    return assignment->target;
  const auto *increment = dyn_cast<IncrementExpr>(&node);
  return increment ? increment->operand : nullptr;
}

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
    isKnown &= !isBuiltinOnObject(node);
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
