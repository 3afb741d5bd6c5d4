// Matches a statement against the forms that `atomic` allows.
#include "frontend/plan/AtomicForm.h"

#include "frontend/ast/Walk.h"
#include "frontend/plan/LoopNest.h"
#include "frontend/plan/Uses.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {
namespace {

using Operation = AtomicForm::Operation;
using Match = std::optional<AtomicForm>;

const AssignExpr *plainAssignment(const Stmt *statement) {
  const auto *assign = statement ? dyn_cast<AssignExpr>(&withoutBraces(*statement)) : nullptr;
  return assign && !assign->op ? assign : nullptr;
}

/// `v = x`
Match matchRead(const Stmt &statement) {
  const AssignExpr *assign = plainAssignment(&statement);
  if (!assign || !assign->value->written()->isLValue)
    return {};
  return AtomicForm{
      .operation = Operation::Read, .x = assign->value->written(), .v = assign->target};
}

/// `x = expr`
Match matchWrite(const Stmt &statement) {
  const AssignExpr *assign = plainAssignment(&statement);
  return assign ? Match({Operation::Write, assign->target, assign->value}) : Match();
}

/// Fills in `x op other`, whichever way round it is written, and returns the other operand.
const Expr *matchOperands(const Expr &expr, AtomicForm &form) {
  const auto *binary = dyn_cast<BinaryExpr>(expr.written());
  if (!binary || !(areAlike(*binary->left, *form.x) || areAlike(*binary->right, *form.x)))
    return nullptr;
  form.op = binary->op;
  form.xIsOnTheRight = !areAlike(*binary->left, *form.x);
  form.operationType = (form.xIsOnTheRight ? binary->right : binary->left)->type;
  return form.xIsOnTheRight ? binary->left : binary->right;
}

/// `x++`, `x op= expr`, `x = x op expr` or `x = expr op x`
Match matchUpdate(const Stmt &statement) {
  if (const auto *increment = dyn_cast<IncrementExpr>(&withoutBraces(statement)))
    return AtomicForm{.x = increment->operand,
                      .op = increment->isDecrement ? BinaryOp::Subtract : BinaryOp::Add,
                      .operationType = increment->type,
                      .capturesNewValue = !increment->isPostfix};
  const auto *assign = dyn_cast<AssignExpr>(&withoutBraces(statement));
  if (!assign)
    return {};
  AtomicForm form{.x = assign->target, .capturesNewValue = true};
  if (assign->op) {
    form.expr = assign->value;
    form.op = *assign->op;
    form.operationType = assign->operationType;
    return form;
  }
  form.expr = matchOperands(*assign->value, form);
  const bool isArithmetic = form.op <= BinaryOp::ShiftRight ||
                            (form.op >= BinaryOp::BitAnd && form.op <= BinaryOp::BitOr);
  return form.expr && isArithmetic ? Match(form) : Match();
}

Match comparison(const Expr &test, const Expr &x, const Expr &replacement) {
  AtomicForm form{.operation = Operation::Compare, .x = &x, .expr = &replacement};
  form.capturesNewValue = true;
  form.e = matchOperands(test, form);
  const bool isTest = form.op >= BinaryOp::Less && form.op <= BinaryOp::Equal;
  return form.e && isTest ? Match(form) : Match();
}

/// `if (test) x = expr;`, perhaps with `else v = x;`
Match matchConditionalStore(const Expr &test, const IfStmt &branch) {
  const AssignExpr *store = plainAssignment(branch.then);
  Match form = store ? comparison(test, *store->target, *store->value) : Match();
  if (!form || !branch.otherwise)
    return form;
  const Match read = matchRead(*branch.otherwise);
  if (!read || !areAlike(*read->x, *form->x))
    return {};
  form->v = read->v;
  form->capturesOnFailureOnly = true;
  return form;
}

/// `if (x op e) x = expr;` or `x = x op e ? expr : x`
Match matchCompare(const Stmt &statement) {
  if (const auto *branch = dyn_cast<IfStmt>(&withoutBraces(statement)))
    return matchConditionalStore(*branch->condition, *branch);
  const AssignExpr *assign = plainAssignment(&statement);
  const auto *choice = assign ? dyn_cast<ConditionalExpr>(assign->value->written()) : nullptr;
  if (!choice || !choice->then || !areAlike(*choice->otherwise, *assign->target))
    return {};
  return comparison(*choice->condition, *assign->target, *choice->then);
}

/// `{ r = x == e; if (r) x = d; }`
Match matchCompareWithResult(const Stmt &first, const Stmt &second) {
  const AssignExpr *outcome = plainAssignment(&first);
  const auto *branch = dyn_cast<IfStmt>(&second);
  if (!outcome || !branch || !areAlike(*branch->condition, *outcome->target))
    return {};
  Match form = matchConditionalStore(*outcome->value, *branch);
  if (form)
    form->r = outcome->target;
  return form;
}

Match captured(Match change, const Match &read, bool isAfterChange) {
  if (!change || change->v || !read || !areAlike(*read->x, *change->x))
    return {};
  change->v = read->v;
  change->capturesNewValue = isAfterChange;
  return change;
}

/// `v = change`, `{ v = x; change; }` or `{ change; v = x; }`
Match matchCapture(const Stmt &statement, Match (*matchChange)(const Stmt &)) {
  if (const AssignExpr *assign = plainAssignment(&statement)) {
    Match form = matchChange(*assign->value->written());
    if (form)
      form->v = assign->target;
    return form;
  }
  const auto *block = dyn_cast<BlockStmt>(&withoutBraces(statement));
  if (!block || block->items.size() != 2)
    return {};
  const Stmt &first = *block->items[0], &second = *block->items[1];
  if (Match form = captured(matchChange(second), matchRead(first), false))
    return form;
  if (Match form = captured(matchChange(first), matchRead(second), true))
    return form;
  if (matchChange == matchCompare)
    return matchCompareWithResult(first, second);
  return captured(matchWrite(second), matchRead(first), false);
}

/// The statement, and an example of what it should have been.
std::pair<Match, const char *> match(const Directive &directive, const Stmt &body) {
  if (directive.clause(OMPC_read))
    return {matchRead(body), "'v = x;'"};
  if (directive.clause(OMPC_write))
    return {matchWrite(body), "'x = expr;'"};
  if (!directive.clause(OMPC_compare) && directive.clause(OMPC_capture))
    return {matchCapture(body, matchUpdate), "'v = x++;' or '{ v = x; x += expr; }'"};
  if (!directive.clause(OMPC_compare))
    return {matchUpdate(body), "'x++;', 'x += expr;' or 'x = x * expr;'"};

  const Match plain = matchCompare(body);
  if (!directive.clause(OMPC_capture))
    return {plain && !plain->v ? plain : Match(), "'if (x < expr) { x = expr; }'"};
  return {plain && plain->v ? plain : matchCapture(body, matchCompare),
          "'{ v = x; if (x == e) { x = d; } }'"};
}

omp::Clause memoryOrder(const Directive &directive, const OpenMPDeclarations &declarations) {
  for (const Clause &clause : directive.clauses)
    if (llvm::is_contained({OMPC_seq_cst, OMPC_acq_rel, OMPC_acquire, OMPC_release, OMPC_relaxed},
                           clause.kind))
      return clause.kind;
  for (const Clause &clause : declarations.requirements)
    if (clause.kind == OMPC_atomic_default_mem_order)
      return omp::getOpenMPClauseKind(clause.keywords.front());
  return OMPC_relaxed;
}

} // namespace

AtomicForm analyzeAtomic(const Directive &directive, const Stmt &body,
                         const OpenMPDeclarations &declarations, Diagnostics &diagnostics) {
  auto [form, example] = match(directive, body);
  if (!form || !form->x->type->isScalar())
    throw diagnostics.error("atomic-form"_id, body.range,
                            "this 'atomic' needs a statement like {0} where x is a scalar",
                            example);
  if (form->operation == Operation::Update && form->expr)
    forEachNode(*form->expr, [&](const Stmt &node) {
      const auto *read = dyn_cast<CastExpr>(&node);
      if (read && read->castKind == CastKind::Load && areAlike(*read->operand, *form->x))
        throw diagnostics.error("atomic-reads-itself"_id, node.range,
                                "this read of the updated object would not be atomic");
    });
  form->order = memoryOrder(directive, declarations);
  return *form;
}

} // namespace ompc
