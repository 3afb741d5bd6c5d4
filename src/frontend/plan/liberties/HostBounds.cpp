// The host shapes a launch by the kernel's bounds and lengths. It may evaluate one only if that can
// do no harm. Its value is exact only if the kernel gets the variables from the host at this
// launch. A mapped variable may have changed on the device, so its value is a hint, and no launch
// may fail by it.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"

namespace ompc {
namespace {

/// Evaluating it cannot fault or have an effect.
bool isHarmless(const Expr &expr) {
  bool harmless = true;
  forEachNode(expr, [&](const Stmt &node) {
    if (const auto *binary = dyn_cast<BinaryExpr>(&node)) {
      const bool divides = binary->op == BinaryOp::Divide || binary->op == BinaryOp::Remainder;
      harmless &= !divides || !binary->type->isInteger() || countOf(binary->right);
    } else if (const auto *unary = dyn_cast<UnaryExpr>(&node)) {
      harmless &= unary->op != UnaryOp::Dereference;
    } else {
      harmless &= isa<IntegerExpr, FloatingExpr, NameExpr, CastExpr, MemberExpr, SizeOfExpr,
                      ConditionalExpr>(node);
    }
  });
  return harmless;
}

HostValue valueOf(const RegionPlan &target, const VarDecl &variable) {
  if (llvm::is_contained(target.precomputed, &variable))
    return HostValue::Exact;
  const VariablePlan *plan = target.planOf(variable);
  const auto changes = [&](const RegionPlan *leaf) {
    return leaf->uses.variables.lookup(&variable).isModified;
  };
  if (!plan || changes(&target))
    return HostValue::None;
  switch (plan->sharing) {
  case Sharing::FirstPrivate:
    // An inner construct may go on with a copy of its own.
    return llvm::any_of(target.uses.regions, changes) ? HostValue::Hint : HostValue::Exact;
  case Sharing::Mapped:
  case Sharing::TranslatedPointer:
    return HostValue::Hint;
  default:
    return HostValue::None;
  }
}

} // namespace

HostValue considerHostBound(const Plans &plans, RegionPlan &target, const Expr &expr,
                            const LoopNest *nest) {
  if (evaluate(expr))
    return HostValue::Exact;
  Liberty liberty{Liberty::HostBound, "", expr.range, nullptr, &expr};
  HostValue value = HostValue::Exact;
  for (const auto &[variable, use] : usesOf(expr).variables) {
    if (nest && nest->iterates(*variable))
      continue;
    value = std::min(value, valueOf(target, *variable));
    if (value == HostValue::None && liberty.isGranted())
      liberty.obstacle = ("only the device has the value of '" + variable->name + "'").str();
  }
  if (!isHarmless(expr))
    liberty.obstacle = "evaluating it might fault, or have an effect";
  if (!plans.options.optimizations.allow(Optimization::HostBounds))
    liberty.obstacle = SwitchedOff;
  target.liberties.push_back(liberty);
  return liberty.isGranted() ? value : HostValue::None;
}

} // namespace ompc
