// The analysis behind the advice on a missing `return`.
#include "frontend/sema/statements/Reachability.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Directive.h"

#include <llvm/ADT/TypeSwitch.h>

namespace ompc {

/// A missing condition is true.
static bool mayBe(bool truth, const Expr *condition) {
  if (!condition)
    return truth;
  std::optional<llvm::APSInt> value = evaluateInteger(*condition);
  return !value || value->getBoolValue() == truth;
}

bool canReachEnd(const Stmt &statement, const llvm::DenseSet<const Stmt *> &broken) {
  auto passes = [&](const Stmt *part) { return !part || canReachEnd(*part, broken); };
  if (broken.contains(&statement))
    return true;
  return llvm::TypeSwitch<const Stmt *, bool>(&statement)
      .Case<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>([](auto *) { return false; })
      .Case([&](const BlockStmt *block) {
        bool isReached = true;
        for (const Stmt *item : block->items)
          isReached = isa<LabelStmt, CaseStmt>(item) || (isReached && passes(item));
        return isReached;
      })
      .Case([&](const IfStmt *choice) {
        return (mayBe(true, choice->condition) && passes(choice->then)) ||
               (mayBe(false, choice->condition) && passes(choice->otherwise));
      })
      .Case([&](const SwitchStmt *choice) {
        bool isExhaustive = choice->value->written()->type.as<EnumType>() ||
                            llvm::any_of(choice->cases, [](auto *each) { return each->isDefault; });
        return !isExhaustive || passes(choice->body);
      })
      .Case<WhileStmt, ForStmt>([](auto *loop) { return mayBe(false, loop->condition); })
      .Case([&](const DoStmt *loop) { return mayBe(false, loop->condition) && passes(loop->body); })
      .Case([&](const ConstructStmt *construct) { return passes(construct->body); })
      .Case([](const CallExpr *call) {
        return !call->directCallee() || !call->directCallee()->isNoReturn;
      })
      .Case([](const BuiltinExpr *call) {
        return call->builtin != Builtin::Unreachable && call->builtin != Builtin::Trap;
      })
      // These three are how `assert(0)` ends.
      .Case([&](const StatementExpr *expr) { return passes(expr->block); })
      .Case([&](const CastExpr *expr) { return passes(expr->operand); })
      .Case([&](const BinaryExpr *expr) {
        return expr->op != BinaryOp::Comma || passes(expr->right);
      })
      .Default(true);
}

} // namespace ompc
