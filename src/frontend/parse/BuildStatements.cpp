// Blocks, labels and statements.
#include "frontend/parse/AstBuilder.h"

#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

BlockStmt *AstBuilder::block(const CParser::BlockContext &rule) {
  Scope scope(sema);
  FunctionBody::Block jumps(*sema.body);
  BlockStmt *node = blockItems(rule);
  scope.adviseOnUnusedVariables();
  return node;
}

BlockStmt *AstBuilder::blockItems(const CParser::BlockContext &rule) {
  auto *node = sema.make<BlockStmt>(rangeOf(rule));
  for (const CParser::BlockItemContext *item : rule.items) {
    recovery.reportThrough(*item->start);
    sema.diagnostics.sources.currentPlace = rangeOf(item->start).begin;
    if (item->exception)
      ++sema.failures;
    else if (item->marker)
      node->items.push_back(label(*item->marker));
    else if (item->declared)
      node->items.push_back(declaration(*item->declared));
    else
      node->items.push_back(statement(*item->executed));
  }
  recovery.reportThrough(*rule.stop);
  return node;
}

const Stmt *AstBuilder::label(const CParser::LabelContext &rule) {
  const Stmt *node = nullptr;
  sema.attempt([&] {
    node = rule.declared
               ? sema.body->buildLabel(nameOf(rule.start))
               : sema.body->buildCase(optional(rule.first), optional(rule.last), rangeOf(rule));
  });
  return node ? node : sema.make<BlockStmt>(rangeOf(rule));
}

const Stmt *AstBuilder::substatement(const CParser::SubstatementContext &rule) {
  if (rule.markers.empty())
    return statement(*rule.executed);
  auto *node = sema.make<BlockStmt>(rangeOf(rule));
  for (const CParser::LabelContext *marker : rule.markers)
    node->items.push_back(label(*marker));
  node->items.push_back(statement(*rule.executed));
  return node;
}

/// A refused condition is replaced, so that the statements under it are still checked.
const Expr *AstBuilder::condition(const CParser::ExpressionContext &rule) {
  const Expr *value = nullptr;
  if (!sema.attempt([&] { value = toCondition(sema, expression(rule)); }))
    return makeInteger(sema, 0, basicType(TypeKind::Int), rangeOf(rule));
  auto *assignment = dyn_cast<AssignExpr>(value);
  if (assignment && !assignment->op && value->range.begin == rangeOf(rule.start).begin)
    sema.diagnostics.advise(
        "parentheses"_id, value->range,
        "this condition assigns; write '==' to compare, or add parentheses if it is meant");
  return value;
}

/// An expression that is there for its effect. Null if it is left out or refused.
const Expr *AstBuilder::discarded(const CParser::ExpressionContext *rule) {
  const Expr *value = nullptr;
  if (!rule || sema.attempt([&] { value = toValue(sema, expression(*rule)); }))
    return value;
  // If `T` is not declared, `T *p = ...` reads as a product, but was meant to declare `p`.
  const CParser::AssignmentContext &first = *rule->items.front();
  if (!first.links.empty() && kindOf(*first.links.front()) == TokenKind::Star) {
    const CParser::CastContext *declarator = first.links.front()->operand;
    while (declarator->plain && declarator->plain->operand)
      declarator = declarator->plain->operand;
    sema.excusedNames.insert(nameOf(declarator->start).text);
  }
  return nullptr;
}

/// What looks like the governed statement would come after the directive (OpenMP 5.2, 3.1.1).
const Stmt *AstBuilder::governed(const CParser::SubstatementContext &rule) {
  if (const auto *pragma = rule.executed->pragma; pragma && !pragma->body)
    sema.error("directive-as-body"_id, rangeOf(*pragma->line),
               "this directive stands alone, so it cannot be the body of an 'if' or a loop; put "
               "braces around it");
  return substatement(rule);
}

const Stmt *AstBuilder::loopBody(const CParser::SubstatementContext &rule, Stmt &loop) {
  FunctionBody::Breakable breakable(*sema.body, loop);
  return governed(rule);
}

const Stmt *AstBuilder::switchStatement(const CParser::StatementContext &rule) {
  auto *node = sema.make<SwitchStmt>(rangeOf(rule));
  if (!sema.attempt(
          [&] { node->value = toInteger(sema, expression(*rule.value), "the value of a switch"); }))
    node->value = makeInteger(sema, 0, basicType(TypeKind::Long), rangeOf(*rule.value));
  FunctionBody::Breakable breakable(*sema.body, *node);
  node->body = substatement(*rule.body);
  return node;
}

const Stmt *AstBuilder::forStatement(const CParser::ForStatementContext &rule) {
  Scope scope(sema);
  FunctionBody::Block jumps(*sema.body);
  auto *node = sema.make<ForStmt>(rangeOf(rule));
  node->start = rule.declared ? declaration(*rule.declared) : discarded(rule.first);
  node->condition = rule.condition ? condition(*rule.condition) : nullptr;
  node->increment = discarded(rule.increment);
  node->body = loopBody(*rule.body, *node);
  return node;
}

/// Null for an empty statement.
const Stmt *AstBuilder::checkedStatement(const CParser::StatementContext &rule) {
  SourceRange range = rangeOf(rule);
  switch (kindOf(rule)) {
  case TokenKind::LeftBrace:
    return block(*rule.compound);
  case TokenKind::If: {
    auto *node = sema.make<IfStmt>(range);
    node->condition = condition(*rule.value);
    node->then = governed(*rule.body);
    node->otherwise = rule.otherwise ? governed(*rule.otherwise) : nullptr;
    return node;
  }
  case TokenKind::Switch:
    return switchStatement(rule);
  case TokenKind::While: {
    auto *node = sema.make<WhileStmt>(range);
    node->condition = condition(*rule.value);
    node->body = loopBody(*rule.body, *node);
    return node;
  }
  case TokenKind::Do: {
    auto *node = sema.make<DoStmt>(range);
    node->body = loopBody(*rule.body, *node);
    node->condition = condition(*rule.value);
    return node;
  }
  case TokenKind::For:
    return forStatement(*rule.loop);
  case TokenKind::Goto:
    return rule.target ? sema.body->buildGoto(nameOf(rule.target->start), range)
                       : sema.body->buildComputedGoto(expression(*rule.value), range);
  case TokenKind::Break:
    return sema.body->buildBreak(range);
  case TokenKind::Continue:
    return sema.body->buildContinue(range);
  case TokenKind::PragmaOmp:
    return construct(*rule.pragma);
  case TokenKind::Return:
    return sema.body->buildReturn(optional(rule.value), range);
  default:
    return discarded(rule.value);
  }
}

const Stmt *AstBuilder::statement(const CParser::StatementContext &rule) {
  const Stmt *node = nullptr;
  sema.attempt([&] { node = checkedStatement(rule); });
  return node ? node : sema.make<BlockStmt>(rangeOf(rule));
}

} // namespace ompc
