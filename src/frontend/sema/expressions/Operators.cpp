// Checks the operands of each operator, converts them, and finds the type of the result.
#include "frontend/sema/expressions/Operators.h"

#include "frontend/sema/expressions/Conversions.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

using enum BinaryOp;

llvm::StringRef spelling(BinaryOp op) {
  static constexpr const char *Spellings[] = {"*", "/", "%",  "+",  "-",  "<<", ">>",
                                              "<", ">", "<=", ">=", "==", "!=", "&",
                                              "^", "|", "&&", "||", ","};
  return Spellings[int(op)];
}

static QualType intType() { return basicType(TypeKind::Int); }

static Reported refuseOperand(Sema &sema, llvm::StringRef op, const Expr *operand) {
  return sema.error("invalid-operand"_id, operand->range, "'{0}' cannot be applied to '{1}'", op,
                    operand->type);
}

static UnaryExpr *makeUnary(Sema &sema, UnaryOp op, const Expr *operand, QualType type,
                            SourceRange range) {
  auto *node = sema.make<UnaryExpr>(range, type);
  node->op = op;
  node->operand = operand;
  return node;
}

static const Expr *buildAddressOf(Sema &sema, const Expr *operand, SourceRange range) {
  if (!operand->isLValue)
    throw sema.error("no-address"_id, operand->range, "this is only a value, so it has no address");
  if (const Field *field = bitFieldOf(*operand))
    throw sema.error("no-address"_id, operand->range, "'{0}' is a bit-field, so it has no address",
                     field->name);
  return makeUnary(sema, UnaryOp::AddressOf, operand, pointerTo(sema.arena, operand->type), range);
}

static const Expr *buildDereference(Sema &sema, const Expr *operand, SourceRange range) {
  operand = toValue(sema, operand);
  if (!operand->type->isPointer())
    throw sema.error("not-a-pointer"_id, operand->range, "'*' needs a pointer, and this is '{0}'",
                     operand->type);
  UnaryExpr *node = makeUnary(sema, UnaryOp::Dereference, operand, operand->type->element(), range);
  node->isLValue = true;
  return node;
}

/// GNU's __real__ and __imag__.
static const Expr *buildPart(Sema &sema, UnaryOp op, const Expr *operand, SourceRange range) {
  QualType type = operand->type;
  if (!type->isArithmetic())
    throw refuseOperand(sema, op == UnaryOp::Real ? "__real__" : "__imag__", operand);
  if (type->isComplex()) {
    UnaryExpr *node = makeUnary(sema, op, operand, qualified(sema, type->element(), type), range);
    node->isLValue = operand->isLValue;
    return node;
  }
  if (op == UnaryOp::Real)
    return operand;
  return buildComma(sema, operand, convert(sema, makeInteger(sema, 0, intType(), range), type),
                    range);
}

const Expr *buildUnary(Sema &sema, UnaryOp op, const Expr *operand, SourceRange range) {
  switch (op) {
  case UnaryOp::AddressOf:
    return buildAddressOf(sema, operand, range);
  case UnaryOp::Dereference:
    return buildDereference(sema, operand, range);
  case UnaryOp::Real:
  case UnaryOp::Imaginary:
    return buildPart(sema, op, operand, range);
  case UnaryOp::Not:
    return makeUnary(sema, op, toCondition(sema, operand), intType(), range);
  default:
    operand = promote(sema, operand);
    if (!operand->type->isArithmetic() ||
        (op == UnaryOp::Complement && operand->type->isFloating()))
      throw refuseOperand(sema,
                          op == UnaryOp::Plus     ? "+"
                          : op == UnaryOp::Negate ? "-"
                                                  : "~",
                          operand);
    return makeUnary(sema, op, operand, operand->type, range);
  }
}

void requireModifiable(Sema &sema, const Expr *target) {
  QualType type = target->type;
  auto *record = type.as<RecordType>();
  const char *reason = type->isArray()      ? "it is an array; assign its elements, or use memcpy"
                       : type->isFunction() ? "it is a function"
                       : !target->isLValue  ? "it is a value, not a variable"
                       : type.isConst       ? "it is 'const'"
                       : record && record->hasConstMember ? "it has a 'const' member"
                                                          : nullptr;
  if (reason)
    throw sema.error("not-assignable"_id, target->range, "cannot change '{0}': {1}",
                     sema.diagnostics.sources.text(target->range), reason);
  requireComplete(sema, type, target->range, "what is assigned to");
}

/// GNU C steps over void and functions by bytes.
static void requireSteppable(Sema &sema, const Expr *pointer) {
  QualType element = pointer->type->element();
  if (!element->isVoid() && !element->isFunction())
    requireComplete(sema, element, pointer->range, "what this points to");
}

const Expr *buildIncrement(Sema &sema, const Expr *operand, bool isDecrement, bool isPostfix,
                           SourceRange range) {
  requireModifiable(sema, operand);
  if (!operand->type->isScalar())
    throw refuseOperand(sema, isDecrement ? "--" : "++", operand);
  if (operand->type->isPointer())
    requireSteppable(sema, operand);
  auto *node = sema.make<IncrementExpr>(range, operand->type.unqualified());
  node->operand = operand;
  node->isDecrement = isDecrement;
  node->isPostfix = isPostfix;
  return node;
}

static bool isComparison(BinaryOp op) { return op >= Less && op <= NotEqual; }

/// The functions below each finish a node whose operands are promoted, or say that they cannot.
static bool typeArithmetic(Sema &sema, BinaryExpr &node) {
  QualType common = commonType(sema, node.left->type, node.right->type);
  bool isOrdering = node.op >= Less && node.op <= GreaterEqual;
  bool needsIntegers =
      llvm::is_contained({Remainder, ShiftLeft, ShiftRight, BitAnd, BitXor, BitOr}, node.op);
  if ((needsIntegers && !common->isInteger()) || (isOrdering && common->isComplex()))
    return false;
  if (node.op == ShiftLeft || node.op == ShiftRight) {
    node.type = node.left->type;
    return true;
  }
  for (const Expr **operand : {&node.left, &node.right})
    *operand = convert(sema, *operand, (*operand)->type->isComplex() ? common : realPartOf(common));
  node.type = isComparison(node.op) ? intType() : common;
  return true;
}

static bool typePointerArithmetic(Sema &sema, BinaryExpr &node) {
  if (node.op == Add && node.right->type->isPointer())
    std::swap(node.left, node.right);
  QualType left = node.left->type, right = node.right->type;
  bool isDifference = node.op == Subtract && left->isPointer() && right->isPointer() &&
                      havePointeesAlike(left, right);
  if (!left->isPointer() || (!right->isInteger() && !isDifference))
    return false;
  requireSteppable(sema, node.left);
  node.right = convert(sema, node.right, isDifference ? left : basicType(TypeKind::Long));
  node.type = isDifference ? basicType(TypeKind::Long) : left;
  return true;
}

/// Warns of a dubious pair in a comparison or a conditional. False if it is no pair at all.
static bool checkPointerPair(Sema &sema, const Expr &a, const Expr &b, SourceRange range) {
  const Expr &pointer = a.type->isPointer() ? a : b, &other = a.type->isPointer() ? b : a;
  if (other.type->isInteger()) {
    if (!isNullPointerConstant(other))
      sema.warn("int-conversion"_id, range,
                "a pointer and an integer are mixed here: '{0}' and '{1}'", a.type, b.type);
  } else if (!pointer.type->isPointer() || !other.type->isPointer()) {
    return false;
  } else if (!a.type->element()->isVoid() && !b.type->element()->isVoid() &&
             !havePointeesAlike(a.type, b.type)) {
    sema.warn("incompatible-pointer-types"_id, range, "'{0}' and '{1}' point to different types",
              a.type, b.type);
  }
  return true;
}

static bool typePointerComparison(Sema &sema, BinaryExpr &node) {
  if (!checkPointerPair(sema, *node.left, *node.right, node.range))
    return false;
  if (isa<StringExpr>(node.left->written()) != isa<StringExpr>(node.right->written()) &&
      !isNullPointerConstant(*node.left) && !isNullPointerConstant(*node.right))
    sema.diagnostics.advise("address"_id, node.range,
                            "this compares addresses, not text; use strcmp");
  QualType pointer = node.left->type->isPointer() ? node.left->type : node.right->type;
  node.left = convert(sema, node.left, pointer);
  node.right = convert(sema, node.right, pointer);
  node.type = intType();
  return true;
}

static BinaryExpr *makeBinary(Sema &sema, BinaryOp op, const Expr *left, const Expr *right,
                              QualType type, SourceRange range) {
  auto *node = sema.make<BinaryExpr>(range, type);
  node->op = op;
  node->left = left;
  node->right = right;
  return node;
}

const Expr *buildComma(Sema &sema, const Expr *left, const Expr *right, SourceRange range) {
  left = toValue(sema, left);
  right = toValue(sema, right);
  return makeBinary(sema, Comma, left, right, right->type, range);
}

const Expr *buildBinary(Sema &sema, BinaryOp op, const Expr *left, const Expr *right,
                        SourceRange range) {
  if (op == Comma)
    return buildComma(sema, left, right, range);
  if (op == LogicalAnd || op == LogicalOr) {
    left = toCondition(sema, left);
    return makeBinary(sema, op, left, toCondition(sema, right), intType(), range);
  }
  left = promote(sema, left);
  right = promote(sema, right);
  BinaryExpr *node = makeBinary(sema, op, left, right, {}, range);
  bool isValid = false;
  if (left->type->isArithmetic() && right->type->isArithmetic())
    isValid = typeArithmetic(sema, *node);
  else if (left->type->isPointer() || right->type->isPointer())
    isValid = isComparison(op)
                  ? typePointerComparison(sema, *node)
                  : (op == Add || op == Subtract) && typePointerArithmetic(sema, *node);
  if (!isValid)
    throw sema.error("invalid-operands"_id, range, "'{0}' cannot be applied to '{1}' and '{2}'{3}",
                     spelling(op), left->type, right->type,
                     op == Remainder && (left->type->isFloating() || right->type->isFloating())
                         ? "; use fmod"
                         : "");
  return node;
}

const Expr *buildAssign(Sema &sema, std::optional<BinaryOp> op, const Expr *target,
                        const Expr *value, SourceRange range) {
  requireModifiable(sema, target);
  auto *node = sema.make<AssignExpr>(range, target->type.unqualified());
  node->op = op;
  node->target = target;
  if (!op) {
    node->value = convertAsIfAssigned(sema, value, target->type, "in this assignment");
    return node;
  }
  value = toValue(sema, value);
  if (value->type->isPointer())
    throw sema.error("invalid-operands"_id, range, "'{0}=' cannot be applied to '{1}' and '{2}'",
                     spelling(*op), target->type, value->type);
  auto *operation = cast<BinaryExpr>(buildBinary(sema, *op, target, value, range));
  node->value = operation->right;
  node->operationType = operation->type;
  return node;
}

/// C11 6.5.15p6.
static QualType commonPointerType(Sema &sema, const Expr &a, const Expr &b) {
  if (!b.type->isPointer() || (a.type->isPointer() && isNullPointerConstant(b)))
    return a.type;
  if (!a.type->isPointer() || isNullPointerConstant(a))
    return b.type;
  QualType first = a.type->element(), second = b.type->element();
  QualType pointee = !havePointeesAlike(a.type, b.type) ? basicType(TypeKind::Void)
                     : first->isComplete()              ? first
                                                        : second;
  pointee = qualified(sema, qualified(sema, pointee, withoutArrays(first)), withoutArrays(second));
  return pointerTo(sema.arena, pointee);
}

static QualType conditionalType(Sema &sema, const Expr &a, const Expr &b, SourceRange range) {
  if (a.type->isArithmetic() && b.type->isArithmetic())
    return commonType(sema, a.type, b.type);
  if (a.type->isVoid() || b.type->isVoid())
    return basicType(TypeKind::Void);
  if (a.type->isRecord() && a.type.type == b.type.type)
    return a.type;
  if ((a.type->isPointer() || b.type->isPointer()) && checkPointerPair(sema, a, b, range))
    return commonPointerType(sema, a, b);
  throw sema.error("conditional-types"_id, range,
                   "the two results of '?:' do not go together: '{0}' and '{1}'", a.type, b.type);
}

const Expr *buildConditional(Sema &sema, const Expr *condition, const Expr *then,
                             const Expr *otherwise, SourceRange range) {
  condition = toCondition(sema, condition);
  const Expr *first = promote(sema, then ? then : condition), *second = promote(sema, otherwise);
  auto *node = sema.make<ConditionalExpr>(range, conditionalType(sema, *first, *second, range));
  node->condition = condition;
  node->then = then ? convert(sema, first, node->type) : nullptr;
  node->otherwise = convert(sema, second, node->type);
  return node;
}

} // namespace ompc
