// Makes every implicit conversion a node, and judges those of assignments.
#include "frontend/sema/expressions/Conversions.h"

#include "frontend/ast/Constant.h"
#include "frontend/sema/Types.h"

namespace ompc {

static const Expr *makeCast(Sema &sema, CastKind kind, const Expr *operand, QualType type) {
  auto *node = sema.make<CastExpr>(operand->range, type);
  node->castKind = kind;
  node->operand = operand;
  return node;
}

const Expr *toValue(Sema &sema, const Expr *expr) {
  QualType type = expr->type;
  if (type->isArray())
    return makeCast(sema, CastKind::Decay, expr, pointerTo(sema.arena, type->element()));
  if (type->isFunction())
    return makeCast(sema, CastKind::Decay, expr, pointerTo(sema.arena, type));
  if (!expr->isLValue)
    return expr;
  // There is nothing to read behind a `void *`.
  if (auto *dereference = dyn_cast<UnaryExpr>(expr); dereference && type->isVoid())
    return makeCast(sema, CastKind::Convert, dereference->operand, type.unqualified());
  requireComplete(sema, type, expr->range, "this value");
  return makeCast(sema, CastKind::Load, expr, type.unqualified());
}

const Expr *toCondition(Sema &sema, const Expr *expr) {
  expr = toValue(sema, expr);
  if (!expr->type->isScalar())
    throw sema.error("condition-type"_id, expr->range,
                     "a condition must be a number or a pointer, not '{0}'", expr->type);
  return expr;
}

const Expr *toInteger(Sema &sema, const Expr *expr, const llvm::Twine &role) {
  expr = promote(sema, expr);
  if (!expr->type->isInteger())
    throw sema.error("not-an-integer"_id, expr->range, "{0} must be an integer, not '{1}'", role,
                     expr->type);
  return expr;
}

llvm::APSInt toIntegerConstant(Sema &sema, const Expr *expr, const llvm::Twine &role) {
  if (auto value = evaluateInteger(*toInteger(sema, expr, role)))
    return *value;
  throw sema.error("not-a-constant"_id, expr->range, "{0} must be known at compile time", role);
}

const Field *bitFieldOf(const Expr &expr) {
  auto *member = dyn_cast<MemberExpr>(&expr);
  return member && member->field->bitWidth ? member->field : nullptr;
}

/// The bit-field that a value was read from or stored in.
static const Field *sourceBitField(const Expr &value) {
  if (auto *load = dyn_cast<CastExpr>(&value); load && load->castKind == CastKind::Load)
    return bitFieldOf(*load->operand);
  if (auto *assignment = dyn_cast<AssignExpr>(&value))
    return bitFieldOf(*assignment->target);
  if (auto *increment = dyn_cast<IncrementExpr>(&value))
    return bitFieldOf(*increment->operand);
  if (auto *comma = dyn_cast<BinaryExpr>(&value); comma && comma->op == BinaryOp::Comma)
    return sourceBitField(*comma->right);
  return bitFieldOf(value);
}

static QualType promotedType(QualType type) {
  if (auto *enumeration = type.as<EnumType>())
    type = enumeration->underlying;
  return type->isInteger() && type->size() < 4 ? basicType(TypeKind::Int) : type;
}

const Expr *promote(Sema &sema, const Expr *expr) {
  expr = toValue(sema, expr);
  if (!expr->type->isInteger())
    return expr;
  // C11 6.3.1.1p2: what counts is the width of a bit-field, not its declared type.
  if (const Field *field = sourceBitField(*expr); field && *field->bitWidth <= 32) {
    bool fitsInInt = *field->bitWidth < 32 || field->type->isSigned();
    return convert(sema, expr, basicType(fitsInInt ? TypeKind::Int : TypeKind::UnsignedInt));
  }
  return convert(sema, expr, promotedType(expr->type));
}

QualType promotedArgumentType(QualType type) {
  return type->kind == TypeKind::Float ? basicType(TypeKind::Double) : promotedType(type);
}

const Expr *promoteArgument(Sema &sema, const Expr *expr) {
  expr = promote(sema, expr);
  requireComplete(sema, expr->type, expr->range, "this argument");
  return convert(sema, expr, promotedArgumentType(expr->type));
}

/// Compatible pointers to arrays may still differ in what they know of the length.
static bool isSameType(QualType a, QualType b) {
  if (a.type == b.type)
    return true;
  return a->kind == b->kind && areCompatible(a.type, b.type) && !a->isVariablyModified() &&
         !(a->isPointer() && a->element()->isArray());
}

const Expr *convert(Sema &sema, const Expr *expr, QualType type) {
  expr = toValue(sema, expr);
  if (isSameType(expr->type, type))
    return expr;
  return makeCast(sema, CastKind::Convert, expr, type.unqualified());
}

static QualType commonIntegerType(QualType a, QualType b) {
  // TypeKind lists them by rank, each signed type just before its unsigned twin.
  if (a->kind < b->kind)
    std::swap(a, b);
  if (a->isSigned() && !b->isSigned() && a->size() == b->size())
    return basicType(TypeKind(int(a->kind) + 1));
  return a;
}

QualType commonType(Sema &sema, QualType a, QualType b) {
  if (a->isInteger() && b->isInteger())
    return commonIntegerType(a, b);
  QualType first = realPartOf(a), second = realPartOf(b);
  QualType real = first->kind < second->kind ? second : first;
  return a->isComplex() || b->isComplex() ? complexOf(sema.arena, real) : real;
}

bool isNullPointerConstant(const Expr &expr) {
  const Expr *number = &expr;
  if (auto *conversion = dyn_cast<CastExpr>(number); conversion && expr.type->isPointer()) {
    if (!expr.type->element()->isVoid() || expr.type->element().isQualified())
      return false;
    number = conversion->operand;
  }
  auto value = evaluateInteger(*number);
  return value && value->isZero();
}

static bool areAlike(QualType a, QualType b) {
  auto *first = a.as<ArrayType>(), *second = b.as<ArrayType>();
  if (!first || !second)
    return areCompatible(a.type, b.type);
  return (!first->length || !second->length || first->length == second->length) &&
         areAlike(first->elementType, second->elementType);
}

bool havePointeesAlike(QualType a, QualType b) { return areAlike(a->element(), b->element()); }

static void checkPointerAssignment(Sema &sema, const Expr &value, QualType type,
                                   const llvm::Twine &purpose) {
  QualType from = withoutArrays(value.type->element()), to = withoutArrays(type->element());
  bool isEitherVoid = value.type->element()->isVoid() || type->element()->isVoid();
  if (isEitherVoid || havePointeesAlike(value.type, type)) {
    if ((from.isConst && !to.isConst) || (from.isVolatile && !to.isVolatile))
      sema.warn("discarded-qualifiers"_id, value.range, "using '{0}' as '{1}' {2} drops '{3}'",
                value.type, type, purpose, from.isConst && !to.isConst ? "const" : "volatile");
  } else if (from->isInteger() && to->isInteger() && value.type->element()->isInteger() &&
             type->element()->isInteger() && from->size() == to->size()) {
    sema.diagnostics.advise("pointer-sign"_id, value.range,
                            "'{0}' is used as '{1}' {2}; they point to different integer types",
                            value.type, type, purpose);
  } else {
    sema.warn("incompatible-pointer-types"_id, value.range,
              "'{0}' is used as '{1}' {2}; they point to different types", value.type, type,
              purpose);
  }
}

/// For a value that is one `&` or `*` away from the type that it should have.
static const char *adviceOnIndirection(const Expr &value, QualType type) {
  if (type->isPointer() && areCompatible(type->element().type, value.type.type))
    return "; take its address with '&'";
  if (value.type->isPointer() && areCompatible(value.type->element().type, type.type))
    return "; read what it points to with '*'";
  return "";
}

const Expr *convertAsIfAssigned(Sema &sema, const Expr *expr, QualType type,
                                const llvm::Twine &purpose) {
  expr = toValue(sema, expr);
  QualType from = expr->type;
  type = type.unqualified();
  if (type->isPointer() && from->isPointer()) {
    checkPointerAssignment(sema, *expr, type, purpose);
  } else if ((type->isPointer() && from->isInteger()) || (type->isInteger() && from->isPointer())) {
    if (type->isPointer() ? !isNullPointerConstant(*expr) : !type->isBool())
      sema.warn("int-conversion"_id, expr->range, "'{0}' is used as '{1}' {2} without a cast{3}",
                from, type, purpose, adviceOnIndirection(*expr, type));
  } else if (!(type->isArithmetic() && from->isArithmetic()) &&
             !(type->isRecord() && type.type == from.type)) {
    throw sema.error("incompatible-types"_id, expr->range, "cannot use '{0}' as '{1}' {2}{3}", from,
                     type, purpose, adviceOnIndirection(*expr, type));
  }
  return convert(sema, expr, type);
}

} // namespace ompc
