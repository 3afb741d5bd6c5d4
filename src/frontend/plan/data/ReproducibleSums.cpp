// A reproducible sum takes each update of the variable as one term, and keeps no running total that
// the program could see. So a region may do nothing to the variable but add to it.
#include "frontend/plan/Planning.h"

#include "frontend/ast/Walk.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {
namespace {

bool isFloatingSum(const ListItem &item) {
  const Reduction *reduction = item.reduction;
  return reduction && reduction->isBuiltIn && (reduction->name == "+" || reduction->name == "-") &&
         (reduction->type->isFloating() || reduction->type->isComplex());
}

/// What a reproducible sum cannot be, if the reduction is that.
llvm::StringRef unsupportedKind(const RegionPlan &leaf, const VariablePlan &plan) {
  if (!isa<NameExpr>(plan.item->expr) || !plan.variable->type->isScalar())
    return "of an array";
  if (!plan.variable->type->isFloating() || plan.variable->type->size() > sizeof(double))
    return "of this type";
  if (plan.clause->has("inscan"))
    return "in a scan";
  if (plan.clause->kind == OMPC_in_reduction || plan.clause->has("task") ||
      leaf.kind == OMPD_taskloop)
    return "over tasks";
  return {};
}

/// Goes through a region's body, and reports each mention of the variable that is no plain update.
struct UpdateChecker {
  /// How code stands to the private copy.
  enum class Reach {
    Owns,
    /// Other threads see the same copy, so only a reduction of their own can add to it.
    Shares,
    /// It runs later or elsewhere.
    None,
  };

  void visit(const Stmt &node, Reach reach, bool isValueUsed) const;
  void visitConstruct(const ConstructStmt &construct, Reach reach) const;
  const Expr *readToAddTo(const Expr &value) const;
  bool visitAsUpdate(const Stmt &node) const;
  bool isVariable(const Expr &expr) const { return variableOf(expr) == plan.variable; }
  void refuse(SourceRange use, Reach reach) const;

  Diagnostics &diagnostics;
  const RegionPlan &leaf;
  const VariablePlan &plan;
  /// The read of the variable in the `s = s + term` that is being visited.
  mutable const Expr *allowedRead = nullptr;
};

void UpdateChecker::visit(const Stmt &node, Reach reach, bool isValueUsed) const {
  if (const auto *construct = dyn_cast<ConstructStmt>(&node))
    return visitConstruct(*construct, reach);
  if (&node == allowedRead || (reach == Reach::Owns && !isValueUsed && visitAsUpdate(node)))
    return;
  if (const auto *name = dyn_cast<NameExpr>(&node); name && name->decl == plan.variable)
    return refuse(name->range, reach);

  const auto *binary = dyn_cast<BinaryExpr>(&node);
  const bool isComma = binary && binary->op == BinaryOp::Comma;
  const bool passesValueOn = isComma || isa<ConditionalExpr, CastExpr>(node);
  forEachChild(node, [&](const Stmt &child) {
    visit(child, reach,
          passesValueOn ? isValueUsed && !(isComma && &child == binary->left)
                        : isa<Expr, DeclarationStmt>(node));
  });
}

void UpdateChecker::visitConstruct(const ConstructStmt &construct, Reach reach) const {
  const Directive &directive = *construct.directive;
  if (directive.hasLeaf({OMPD_target, OMPD_task, OMPD_taskloop, OMPD_atomic, OMPD_metadirective}))
    reach = Reach::None;
  const bool startsThreads = directive.hasLeaf({OMPD_parallel, OMPD_teams}) ||
                             (leaf.kind == OMPD_teams && directive.kind == OMPD_loop);
  if (reach == Reach::Owns && startsThreads)
    reach = Reach::Shares;

  for (const Clause &clause : directive.clauses) {
    for (const ListItem &item : clause.items) {
      if (item.variable != plan.variable || clause.kind == OMPC_shared)
        continue;
      // An inner reduction checks its own body.
      if (!isFloatingSum(item) || reach == Reach::None)
        refuse(item.expr->range, Reach::None);
      return;
    }
  }
  if (construct.body)
    visit(*construct.body, reach, false);
}

/// The `s` of `s + a - b` or `a + s`.
const Expr *UpdateChecker::readToAddTo(const Expr &value) const {
  if (const auto *conversion = dyn_cast<CastExpr>(&value))
    return conversion->isImplicit ? readToAddTo(*conversion->operand) : nullptr;
  const auto *binary = dyn_cast<BinaryExpr>(&value);
  if (!binary)
    return isVariable(value) ? &value : nullptr;
  if (binary->op != BinaryOp::Add && binary->op != BinaryOp::Subtract)
    return nullptr;
  const Expr *read = readToAddTo(*binary->left);
  return read || binary->op == BinaryOp::Subtract ? read : readToAddTo(*binary->right);
}

bool UpdateChecker::visitAsUpdate(const Stmt &node) const {
  if (const auto *increment = dyn_cast<IncrementExpr>(&node))
    return isVariable(*increment->operand);
  const auto *assignment = dyn_cast<AssignExpr>(&node);
  if (!assignment || !isVariable(*assignment->target))
    return false;
  allowedRead = assignment->op ? nullptr : readToAddTo(*assignment->value);
  if (!allowedRead && assignment->op != BinaryOp::Add && assignment->op != BinaryOp::Subtract)
    return false;
  visit(*assignment->value, Reach::Owns, true);
  return true;
}

void UpdateChecker::refuse(SourceRange use, Reach reach) const {
  const llvm::StringRef name = plan.variable->name;
  auto report =
      reach == Reach::Owns
          ? diagnostics.error("irreproducible-use"_id, use,
                              "a reproducible sum can only be added to, as in '{0} += term;'; keep "
                              "partial results in another variable",
                              name)
          : diagnostics.error("irreproducible-sharing"_id, use,
                              "inside an inner construct, the reproducible sum '{0}' can only be "
                              "reached through 'reduction(+: {0})' on threads of the same device",
                              name);
  report.note(plan.item->expr->range, "-fopenmp-reproducible-reductions applies to this reduction");
}

bool addsToOuterSum(const RegionPlan &leaf, const VarDecl &variable) {
  for (const RegionPlan *outer = leaf.parent; outer; outer = outer->parent)
    if (const VariablePlan *plan = outer->planOf(variable); plan && plan->isPrivate())
      return plan->isReproducibleSum;
  return false;
}

} // namespace

void planReproducibleSums(Plans &plans, RegionPlan &leaf) {
  for (VariablePlan &plan : leaf.variables) {
    if (plan.sharing != Sharing::Reduction || !isFloatingSum(*plan.item))
      continue;
    if (const llvm::StringRef kind = unsupportedKind(leaf, plan); !kind.empty())
      throw plans.diagnostics.error(
          "irreproducible-reduction"_id, plan.item->expr->range,
          "-fopenmp-reproducible-reductions does not support a sum {0}; it takes 'float' and "
          "'double' variables, summed by threads and teams",
          kind);
    plan.isReproducibleSum = true;
    plan.addsToOuterSum = addsToOuterSum(leaf, *plan.variable);
    UpdateChecker{plans.diagnostics, leaf, plan}.visit(*leaf.innermost().body,
                                                       UpdateChecker::Reach::Owns, false);
  }
}

} // namespace ompc
