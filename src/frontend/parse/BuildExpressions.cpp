// Expressions. The grammar leaves binary operators in a flat chain; their precedence is here.
#include "frontend/parse/AstBuilder.h"

#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/expressions/Calls.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"
#include "frontend/source/Limits.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

Fatal refuseDepth(Diagnostics &diagnostics, SourceRange range) {
  diagnostics.error("nesting-too-deep"_id, range,
                    "more than {0} statements or operators are chained or nested here",
                    limits::TreeDepth);
  return {};
}

/// Counts the levels that a chain adds to the tree, which is flat in the parser.
class AstBuilder::Deeper {
public:
  Deeper(AstBuilder &builder, size_t levels, SourceRange start)
      : depth(builder.depth, builder.depth + levels) {
    if (builder.depth > limits::TreeDepth)
      throw refuseDepth(builder.sema.diagnostics, start);
  }

private:
  llvm::SaveAndRestore<size_t> depth;
};

namespace {

struct Operator {
  int precedence;
  /// For a compound assignment, its operation.
  std::optional<BinaryOp> op;
};

constexpr int AssignmentPrecedence = 1, ConditionalPrecedence = 2;

/// C11 6.5.5 to 6.5.16.
Operator operatorOf(TokenKind kind) {
  using enum BinaryOp;
  // clang-format off
  switch (kind) {
  case TokenKind::Star:             return {12, Multiply};
  case TokenKind::Slash:            return {12, Divide};
  case TokenKind::Percent:          return {12, Remainder};
  case TokenKind::Plus:             return {11, Add};
  case TokenKind::Minus:            return {11, Subtract};
  case TokenKind::ShiftLeft:        return {10, ShiftLeft};
  case TokenKind::ShiftRight:       return {10, ShiftRight};
  case TokenKind::Less:             return {9, Less};
  case TokenKind::Greater:          return {9, Greater};
  case TokenKind::LessEqual:        return {9, LessEqual};
  case TokenKind::GreaterEqual:     return {9, GreaterEqual};
  case TokenKind::EqualEqual:       return {8, Equal};
  case TokenKind::BangEqual:        return {8, NotEqual};
  case TokenKind::Ampersand:        return {7, BitAnd};
  case TokenKind::Caret:            return {6, BitXor};
  case TokenKind::Pipe:             return {5, BitOr};
  case TokenKind::AndAnd:           return {4, LogicalAnd};
  case TokenKind::OrOr:             return {3, LogicalOr};
  case TokenKind::Question:         return {ConditionalPrecedence, std::nullopt};
  case TokenKind::StarAssign:       return {AssignmentPrecedence, Multiply};
  case TokenKind::SlashAssign:      return {AssignmentPrecedence, Divide};
  case TokenKind::PercentAssign:    return {AssignmentPrecedence, Remainder};
  case TokenKind::PlusAssign:       return {AssignmentPrecedence, Add};
  case TokenKind::MinusAssign:      return {AssignmentPrecedence, Subtract};
  case TokenKind::ShiftLeftAssign:  return {AssignmentPrecedence, ShiftLeft};
  case TokenKind::ShiftRightAssign: return {AssignmentPrecedence, ShiftRight};
  case TokenKind::AmpersandAssign:  return {AssignmentPrecedence, BitAnd};
  case TokenKind::CaretAssign:      return {AssignmentPrecedence, BitXor};
  case TokenKind::PipeAssign:       return {AssignmentPrecedence, BitOr};
  default:                          return {AssignmentPrecedence, std::nullopt};
  }
  // clang-format on
}

UnaryOp unaryOperatorOf(TokenKind kind) {
  // clang-format off
  switch (kind) {
  case TokenKind::Plus:      return UnaryOp::Plus;
  case TokenKind::Minus:     return UnaryOp::Negate;
  case TokenKind::Tilde:     return UnaryOp::Complement;
  case TokenKind::Bang:      return UnaryOp::Not;
  case TokenKind::Ampersand: return UnaryOp::AddressOf;
  case TokenKind::Star:      return UnaryOp::Dereference;
  case TokenKind::Real:      return UnaryOp::Real;
  default:                   return UnaryOp::Imaginary;
  }
  // clang-format on
}

} // namespace

/// Folds a chain by precedence climbing.
class AstBuilder::OperatorChain {
public:
  OperatorChain(AstBuilder &builder, llvm::ArrayRef<CParser::LinkContext *> links)
      : builder(builder), rest(links) {}

  /// Takes the links whose operators bind at least as tightly as `weakest`.
  const Expr *fold(const CParser::CastContext &first, int weakest) {
    Sema &sema = builder.sema;
    const Expr *left = builder.expression(first);
    last = &first;
    while (!rest.empty() && operatorOf(kindOf(*rest.front())).precedence >= weakest) {
      const CParser::LinkContext &link = *rest.consume_front();
      auto [precedence, op] = operatorOf(kindOf(link));
      const Expr *then = builder.optional(link.then);
      bool groupsFromRight = precedence <= ConditionalPrecedence;
      const Expr *right = fold(*link.operand, groupsFromRight ? precedence : precedence + 1);
      SourceRange range = rangeOf(first).through(rangeOf(*last));
      left = precedence == AssignmentPrecedence ? buildAssign(sema, op, left, right, range)
             : precedence == ConditionalPrecedence
                 ? buildConditional(sema, left, then, right, range)
                 : buildBinary(sema, *op, left, right, range);
    }
    return left;
  }

private:
  AstBuilder &builder;
  llvm::ArrayRef<CParser::LinkContext *> rest;
  const CParser::CastContext *last = nullptr;
};

const Expr *AstBuilder::expression(const CParser::ExpressionContext &rule) {
  Deeper deeper(*this, rule.items.size() - 1, rangeOf(rule.start));
  const Expr *value = expression(*rule.items.front());
  for (const CParser::AssignmentContext *item : llvm::drop_begin(rule.items))
    value = buildComma(sema, value, expression(*item), rangeOf(rule).through(rangeOf(*item)));
  return value;
}

const Expr *AstBuilder::expression(const CParser::AssignmentContext &rule) {
  Deeper deeper(*this, rule.links.size(), rangeOf(rule.start));
  return OperatorChain(*this, rule.links).fold(*rule.first, AssignmentPrecedence);
}

/// What a cast and the operand of `sizeof` have in common: a compound literal, or a value in
/// parentheses, with what follows it.
template <class Rule> const Expr *AstBuilder::parenthesized(const Rule &rule) {
  Deeper deeper(*this, rule.postfixes.size(), rangeOf(rule.start));
  const Expr *operand;
  if (rule.literal) {
    Declarator type = typeName(*rule.type);
    operand = buildCompoundLiteral(sema, type, braced(*rule.literal),
                                   rangeOf(rule).through(rangeOf(*rule.literal)));
  } else if (rule.statements) {
    operand = statementExpression(*rule.statements, rangeOf(rule).through(rangeOf(rule.close)));
  } else {
    operand = expression(*rule.value);
  }
  return postfixes(operand, rangeOf(rule), rule.postfixes);
}

const Expr *AstBuilder::expression(const CParser::CastContext &rule) {
  if (rule.plain)
    return expression(*rule.plain);
  if (!rule.operand)
    return parenthesized(rule);
  if (!rule.extents.empty()) {
    std::vector<const Expr *> extents;
    for (const CParser::ExpressionContext *extent : rule.extents)
      extents.push_back(expression(*extent));
    return buildShaping(sema, extents, expression(*rule.operand), rangeOf(rule));
  }
  Declarator type = typeName(*rule.type);
  return buildCast(sema, type, expression(*rule.operand), rangeOf(rule));
}

const Expr *AstBuilder::measurement(const CParser::UnaryContext &rule) {
  const CParser::MeasuredContext &subject = *rule.subject;
  bool isSize = kindOf(rule) == TokenKind::Sizeof;
  if (subject.type && !subject.literal) {
    Declarator type = typeName(*subject.type);
    return isSize ? buildSizeOf(sema, type, rangeOf(rule))
                  : buildAlignOf(sema, type.type, rangeOf(rule));
  }
  const Expr *operand = subject.plain ? expression(*subject.plain) : parenthesized(subject);
  return isSize ? buildSizeOf(sema, operand, rangeOf(rule))
                : buildAlignOf(sema, operand, rangeOf(rule));
}

static FunctionBody &enclosingBody(Sema &sema, SourceRange range, const char *construct) {
  if (!sema.body)
    throw sema.error("outside-function"_id, range, "{0} is allowed only inside a function",
                     construct);
  return *sema.body;
}

const Expr *AstBuilder::expression(const CParser::UnaryContext &rule) {
  TokenKind kind = kindOf(rule);
  SourceRange range = rangeOf(rule);
  if (rule.subject)
    return measurement(rule);
  if (kind == TokenKind::AndAnd)
    return enclosingBody(sema, range, "the address of a label")
        .buildLabelAddress(nameOf(rule.stop), range);
  if (kind == TokenKind::PlusPlus || kind == TokenKind::MinusMinus)
    return buildIncrement(sema, expression(*rule.operand), kind == TokenKind::MinusMinus, false,
                          range);
  if (rule.operand)
    return buildUnary(sema, unaryOperatorOf(kind), expression(*rule.operand), range);

  llvm::ArrayRef rest = rule.postfixes;
  Deeper deeper(*this, rest.size(), rangeOf(rule.start));
  if (kind != TokenKind::Identifier || rest.empty() ||
      kindOf(*rest.front()) != TokenKind::LeftParen)
    return postfixes(primary(rule), range, rest);
  const CParser::PostfixContext &call = *rest.consume_front();
  return postfixes(
      buildCallByName(sema, nameOf(rule.start), arguments(call), range.through(rangeOf(call))),
      range, rest);
}

const Expr *AstBuilder::primary(const CParser::UnaryContext &rule) {
  if (rule.text)
    return strings(*rule.text);
  if (rule.selection)
    return genericSelection(*rule.selection);
  if (rule.special)
    return builtin(*rule.special);
  return kindOf(rule) == TokenKind::Identifier ? buildName(sema, nameOf(rule.start))
                                               : buildLiteral(sema, sourceOf(rule.start));
}

const Expr *AstBuilder::postfixes(const Expr *operand, SourceRange start,
                                  llvm::ArrayRef<CParser::PostfixContext *> rules) {
  for (const CParser::PostfixContext *rule : rules)
    operand = postfix(operand, *rule, start.through(rangeOf(*rule)));
  return operand;
}

const Expr *AstBuilder::postfix(const Expr *operand, const CParser::PostfixContext &rule,
                                SourceRange range) {
  switch (TokenKind kind = kindOf(rule)) {
  case TokenKind::LeftBracket:
    if (!rule.range)
      return buildSubscript(sema, operand, expression(*rule.index), range);
    return buildSection(sema, operand, optional(rule.index), optional(rule.range->length),
                        optional(rule.range->stride), range);
  case TokenKind::LeftParen:
    return buildCall(sema, operand, arguments(rule), range);
  case TokenKind::Dot:
  case TokenKind::Arrow:
    return buildMember(sema, operand, kind == TokenKind::Arrow, nameOf(rule.stop), range);
  default:
    return buildIncrement(sema, operand, kind == TokenKind::MinusMinus, true, range);
  }
}

std::vector<const Expr *> AstBuilder::arguments(const CParser::PostfixContext &rule) {
  std::vector<const Expr *> values;
  for (const CParser::AssignmentContext *argument : rule.arguments)
    values.push_back(expression(*argument));
  return values;
}

const StringExpr *AstBuilder::strings(const CParser::StringsContext &rule) {
  llvm::SmallVector<Token, 2> pieces;
  for (const antlr4::Token *piece : rule.pieces)
    pieces.push_back(sourceOf(piece));
  return buildString(sema, pieces);
}

const Expr *AstBuilder::statementExpression(const CParser::BlockContext &rule, SourceRange range) {
  FunctionBody::Block jumps(enclosingBody(sema, range, "a statement expression"));
  sema.body->forbidJumpsInto(range);
  unsigned earlierFailures = sema.failures;
  const BlockStmt *statements = block(rule);
  // Its type may be lost.
  if (sema.failures > earlierFailures)
    throw Reported{};
  return buildStatementExpr(sema, statements, range);
}

const Expr *AstBuilder::genericSelection(const CParser::GenericSelectionContext &rule) {
  const Expr *subject = expression(*rule.subject);
  std::vector<Association> choices;
  for (const CParser::AssociationContext *choice : rule.choices)
    choices.push_back({choice->type ? typeName(*choice->type).type : QualType(),
                       expression(*choice->value), rangeOf(*choice)});
  return selectGeneric(sema, subject, choices);
}

const Expr *AstBuilder::builtin(const CParser::BuiltinContext &rule) {
  SourceRange range = rangeOf(rule);
  switch (kindOf(rule)) {
  case TokenKind::BuiltinVaArg: {
    const Expr *list = expression(*rule.value);
    return buildVaArg(sema, list, typeName(*rule.type), range);
  }
  case TokenKind::BuiltinOffsetof: {
    Deeper deeper(*this, rule.steps.size(), range);
    const Expr *object = objectAtZero(sema, typeName(*rule.type).type, rangeOf(*rule.type));
    const Expr *first = buildMember(sema, object, false, nameOf(rule.field->start), range);
    return buildOffsetOf(sema, postfixes(first, range, rule.steps), range);
  }
  case TokenKind::BuiltinTypesCompatible: {
    QualType first = withoutQualifiers(sema, typeName(*rule.type).type);
    QualType second = withoutQualifiers(sema, typeName(*rule.other).type);
    return makeInteger(sema, areCompatible(first, second), basicType(TypeKind::Int), range);
  }
  default: {
    bool isFirst = !toIntegerConstant(sema, expression(*rule.value), "this condition").isZero();
    const Expr *then = expression(*rule.then), *otherwise = expression(*rule.otherwise);
    return isFirst ? then : otherwise;
  }
  }
}

} // namespace ompc
