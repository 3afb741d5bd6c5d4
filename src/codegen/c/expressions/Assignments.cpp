// Emits assignments, and finds in them the operations that update a reduction.
#include "codegen/c/expressions/Expressions.h"

#include "frontend/plan/Uses.h"

namespace ompc {
namespace {

/// Marks the operators between `value` and a read of `target` in it: both of `s = s + a + b`, but
/// not those inside the terms, whose rounding is the user's business.
bool markPathToTarget(FunctionEmitter &function, const Expr &value, const Expr &target) {
  if (const auto *conversion = dyn_cast<CastExpr>(&value))
    return conversion->castKind == CastKind::Load
               ? areAlike(*conversion->operand, target)
               : markPathToTarget(function, *conversion->operand, target);
  const auto *operation = dyn_cast<BinaryExpr>(&value);
  if (!operation ||
      !llvm::is_contained({BinaryOp::Add, BinaryOp::Subtract, BinaryOp::Multiply}, operation->op))
    return false;
  if (!markPathToTarget(function, *operation->left, target) &&
      !markPathToTarget(function, *operation->right, target))
    return false;
  function.reassociable.insert(operation);
  return true;
}

bool isBeingReduced(FunctionEmitter &function, const LValue &target) {
  return (target.type->isFloating() || target.type->isComplex()) &&
         function.module.openmp.mayReassociate(target);
}

/// Stores the value, and gives what the target then holds (C11 6.5.16p3).
RValue assign(FunctionEmitter &function, const LValue &target, RValue value) {
  if (target.type->isFloating() && function.module.openmp.takesAssignment(target, value))
    return value;
  function.store(target, value);
  return target.bitField ? wrapToBitField(function, target, value) : value;
}

RValue combine(FunctionEmitter &function, const LValue &target, RValue old, QualType operationType,
               BinaryOp op, RValue operand, QualType operandType) {
  RValue left = function.convert(old, target.type, operationType);
  ReassociationScope freedom(function.builder, isBeingReduced(function, target));
  RValue result = function.module.instrumentation->operation(function, op, left, operand, [&] {
    return function.binary(op, left, operationType, operand, operandType);
  });
  return function.convert(result, operationType, target.type);
}

/// `target op= operand`. Gives the values before and after.
std::pair<RValue, RValue> update(FunctionEmitter &function, const LValue &target,
                                 QualType operationType, BinaryOp op, RValue operand,
                                 QualType operandType) {
  const auto change = [&](RValue old) {
    return combine(function, target, old, operationType, op, operand, operandType);
  };
  if (!target.type.isAtomic) {
    RValue old = function.load(target);
    return {old, assign(function, target, change(old))};
  }
  // What an integer sum makes of zero is what it adds. It wraps round (C11 7.17.7.5).
  const bool adds = (op == BinaryOp::Add || op == BinaryOp::Subtract) &&
                    operationType->isInteger() && !target.type->isBool();
  RValue addend =
      adds ? change(llvm::Constant::getNullValue(function.module.valueType(target.type))) : nullptr;
  RValue old = updateAtomic(function, target, change, addend);
  return {old, adds ? function.builder.CreateAdd(old, addend) : change(old)};
}

} // namespace

RValue emitAssignment(FunctionEmitter &function, const AssignExpr &expr) {
  LValue target = function.place(*expr.target);
  if (!expr.op && isBeingReduced(function, target))
    markPathToTarget(function, *expr.value, *expr.target);
  RValue value = function.value(*expr.value);
  function.locate(expr.range.begin);
  function.module.openmp.assigns(function, *expr.target);
  if (expr.op)
    return update(function, target, expr.operationType, *expr.op, value, expr.value->type).second;
  return assign(function, target, value);
}

RValue emitIncrement(FunctionEmitter &function, const IncrementExpr &expr) {
  LValue target = function.place(*expr.operand);
  function.module.openmp.assigns(function, *expr.operand);
  QualType type = target.type, intType = basicType(TypeKind::Int);
  // A narrow integer is promoted first, so its wrapping round is no overflow.
  QualType operationType = type->isInteger() && type->size() < intType->size() ? intType : type;
  QualType stepType = type->isPointer()   ? basicType(TypeKind::Long)
                      : type->isComplex() ? type->element()
                                          : operationType;
  RValue one = function.convert(function.builder.getInt32(1), intType, stepType);
  BinaryOp op = expr.isDecrement ? BinaryOp::Subtract : BinaryOp::Add;
  auto [old, updated] = update(function, target, operationType, op, one, stepType);
  return expr.isPostfix ? old : updated;
}

} // namespace ompc
