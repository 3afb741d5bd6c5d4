// Knows which members of each node are its children.
#include "frontend/ast/Walk.h"

#include "frontend/ast/Directive.h"

#include <llvm/ADT/TypeSwitch.h>

namespace ompc {

void forEachChild(const Stmt &node, llvm::function_ref<void(const Stmt &)> visit) {
  auto each = [&](const auto *...children) { ((children ? visit(*children) : void()), ...); };
  llvm::TypeSwitch<const Stmt *>(&node)
      .Case<CastExpr, UnaryExpr, IncrementExpr>([&](auto *expr) { each(expr->operand); })
      .Case([&](const BinaryExpr *expr) { each(expr->left, expr->right); })
      .Case([&](const AssignExpr *expr) { each(expr->target, expr->value); })
      .Case([&](const SubscriptExpr *expr) { each(expr->base, expr->index); })
      .Case([&](const MemberExpr *expr) { each(expr->record); })
      .Case(
          [&](const ConditionalExpr *expr) { each(expr->condition, expr->then, expr->otherwise); })
      .Case([&](const SectionExpr *expr) {
        each(expr->base, expr->lower, expr->length, expr->stride);
      })
      .Case([&](const CallExpr *expr) {
        each(expr->callee);
        llvm::for_each(expr->arguments, each);
      })
      .Case([&](const BuiltinExpr *expr) { llvm::for_each(expr->arguments, each); })
      .Case([&](const InitListExpr *expr) {
        for (const InitListExpr::Element &element : expr->elements)
          each(element.value);
      })
      .Case([&](const CompoundLiteralExpr *expr) { each(expr->object->initializer); })
      .Case([&](const StatementExpr *expr) { each(expr->block); })
      .Case([&](const BlockStmt *stmt) { llvm::for_each(stmt->items, each); })
      .Case([&](const DeclarationStmt *stmt) {
        for (const VarDecl *variable : stmt->variables)
          each(variable->initializer);
      })
      .Case([&](const IfStmt *stmt) { each(stmt->condition, stmt->then, stmt->otherwise); })
      .Case([&](const SwitchStmt *stmt) { each(stmt->value, stmt->body); })
      .Case([&](const WhileStmt *stmt) { each(stmt->condition, stmt->body); })
      .Case([&](const DoStmt *stmt) { each(stmt->body, stmt->condition); })
      .Case([&](const ForStmt *stmt) {
        each(stmt->start, stmt->condition, stmt->increment, stmt->body);
      })
      .Case<CaseStmt, LabelStmt, ConstructStmt>([&](auto *stmt) { each(stmt->body); })
      .Case([&](const GotoStmt *stmt) { each(stmt->address); })
      .Case([&](const ReturnStmt *stmt) { each(stmt->value); });
}

void forEachNode(const Stmt &node, llvm::function_ref<void(const Stmt &)> visit) {
  visit(node);
  forEachChild(node, [&](const Stmt &child) { forEachNode(child, visit); });
}

bool hasSideEffects(const Expr &expr) {
  bool found = false;
  forEachNode(expr, [&](const Stmt &node) {
    const auto *call = dyn_cast<BuiltinExpr>(&node);
    found |= call ? !isPure(call->builtin)
                  : isa<AssignExpr, IncrementExpr, CallExpr, StatementExpr>(node);
  });
  return found;
}

bool isBuiltinOnObject(const Stmt &node) {
  const auto *call = dyn_cast<BuiltinExpr>(&node);
  return call && llvm::any_of(call->arguments, [](const Expr *each) { return each->isLValue; });
}

} // namespace ompc
