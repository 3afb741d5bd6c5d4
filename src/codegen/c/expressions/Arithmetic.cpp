// Conversions (C11 6.3) and operators on integers, real numbers and pointers.
#include "codegen/c/expressions/Expressions.h"

#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

using Predicate = llvm::CmpInst::Predicate;

bool overflowIsUndefined(const FunctionEmitter &function, QualType type) {
  return type->isSigned() && !function.module.options.signedOverflowWraps;
}

llvm::Value *compare(llvm::IRBuilder<> &builder, BinaryOp op, llvm::Value *left, llvm::Value *right,
                     QualType type) {
  auto emit = [&](Predicate floating, Predicate withSign, const char *name) {
    if (type->isFloating())
      return builder.CreateFCmp(floating, left, right, name);
    bool isSigned = type->isInteger() && type->isSigned();
    return builder.CreateICmp(isSigned ? withSign : llvm::ICmpInst::getUnsignedPredicate(withSign),
                              left, right, name);
  };
  switch (op) {
  case BinaryOp::Less:
    return emit(Predicate::FCMP_OLT, Predicate::ICMP_SLT, "less");
  case BinaryOp::Greater:
    return emit(Predicate::FCMP_OGT, Predicate::ICMP_SGT, "greater");
  case BinaryOp::LessEqual:
    return emit(Predicate::FCMP_OLE, Predicate::ICMP_SLE, "at.most");
  case BinaryOp::GreaterEqual:
    return emit(Predicate::FCMP_OGE, Predicate::ICMP_SGE, "at.least");
  case BinaryOp::Equal:
    return emit(Predicate::FCMP_OEQ, Predicate::ICMP_EQ, "equal");
  default:
    return emit(Predicate::FCMP_UNE, Predicate::ICMP_NE, "unequal");
  }
}

llvm::Value *floatingOperation(llvm::IRBuilder<> &builder, BinaryOp op, llvm::Value *left,
                               llvm::Value *right) {
  switch (op) {
  case BinaryOp::Add:
    return builder.CreateFAdd(left, right, "sum");
  case BinaryOp::Subtract:
    return builder.CreateFSub(left, right, "difference");
  case BinaryOp::Multiply:
    return builder.CreateFMul(left, right, "product");
  default:
    return builder.CreateFDiv(left, right, "quotient");
  }
}

llvm::Value *integerOperation(FunctionEmitter &function, BinaryOp op, llvm::Value *left,
                              llvm::Value *right, QualType type) {
  llvm::IRBuilder<> &builder = function.builder;
  bool isSigned = type->isSigned(), noWrap = overflowIsUndefined(function, type);
  // Only the count of a shift can have another type.
  right = builder.CreateZExtOrTrunc(right, left->getType(), "count");
  switch (op) {
  case BinaryOp::Add:
    return builder.CreateAdd(left, right, "sum", false, noWrap);
  case BinaryOp::Subtract:
    return builder.CreateSub(left, right, "difference", false, noWrap);
  case BinaryOp::Multiply:
    return builder.CreateMul(left, right, "product", false, noWrap);
  case BinaryOp::Divide:
    return isSigned ? builder.CreateSDiv(left, right, "quotient")
                    : builder.CreateUDiv(left, right, "quotient");
  case BinaryOp::Remainder:
    return isSigned ? builder.CreateSRem(left, right, "remainder")
                    : builder.CreateURem(left, right, "remainder");
  case BinaryOp::ShiftLeft:
    return builder.CreateShl(left, right, "shifted");
  case BinaryOp::ShiftRight:
    return isSigned ? builder.CreateAShr(left, right, "shifted")
                    : builder.CreateLShr(left, right, "shifted");
  case BinaryOp::BitAnd:
    return builder.CreateAnd(left, right, "and");
  case BinaryOp::BitXor:
    return builder.CreateXor(left, right, "xor");
  default:
    return builder.CreateOr(left, right, "or");
  }
}

llvm::Value *pointerDifference(FunctionEmitter &function, llvm::Value *left, llvm::Value *right,
                               QualType element) {
  llvm::IRBuilder<> &builder = function.builder;
  left = builder.CreatePtrToInt(left, builder.getInt64Ty(), "address");
  right = builder.CreatePtrToInt(right, builder.getInt64Ty(), "address");
  llvm::Value *bytes = builder.CreateSub(left, right, "bytes"), *size = function.sizeOf(element);
  return size == builder.getInt64(1) ? bytes : builder.CreateExactSDiv(bytes, size, "distance");
}

} // namespace

RValue negate(FunctionEmitter &function, RValue value, QualType type) {
  llvm::IRBuilder<> &builder = function.builder;
  if (type->isComplex()) {
    RValue real = negate(function, builder.CreateExtractValue(value, 0, "real"), type->element());
    return conjugate(function, builder.CreateInsertValue(value, real, 0, "complex"), type);
  }
  if (type->isFloating())
    return builder.CreateFNeg(value, "negated");
  return builder.CreateNeg(value, "negated", overflowIsUndefined(function, type));
}

llvm::Value *offsetPointer(FunctionEmitter &function, BinaryOp op, llvm::Value *pointer,
                           QualType element, llvm::Value *count, const llvm::Twine &name) {
  llvm::IRBuilder<> &builder = function.builder;
  if (op == BinaryOp::Subtract)
    count = builder.CreateNeg(count, "negated");
  llvm::Type *unit = function.module.memoryType(element);
  if (element->isVariableLength()) {
    // Counting in the innermost elements keeps the stride visible to the vectoriser.
    QualType innermost = element;
    for (; innermost->isVariableLength(); innermost = innermost->element())
      count = builder.CreateNSWMul(count, function.lengthOf(*innermost.as<ArrayType>()), "index");
    unit = function.module.memoryType(innermost);
  }
  bool staysInObject =
      !function.module.options.signedOverflowWraps && !isa<llvm::ConstantPointerNull>(pointer);
  return builder.CreateGEP(unit, pointer, count, name,
                           staysInObject ? llvm::GEPNoWrapFlags::inBounds()
                                         : llvm::GEPNoWrapFlags::none());
}

RValue FunctionEmitter::binary(BinaryOp op, RValue left, QualType leftType, RValue right,
                               QualType rightType) {
  if (leftType->isComplex() || rightType->isComplex())
    return complexOperation(*this, op, left, leftType, right, rightType);
  if (isComparison(op))
    return compare(builder, op, left, right, leftType);
  if (leftType->isFloating())
    return floatingOperation(builder, op, left, right);
  if (!leftType->isPointer())
    return integerOperation(*this, op, left, right, leftType);
  if (rightType->isPointer())
    return pointerDifference(*this, left, right, leftType->element());
  return offsetPointer(*this, op, left, leftType->element(), right, "pointer");
}

RValue FunctionEmitter::convert(RValue value, QualType from, QualType to) {
  if (to->isVoid())
    return nullptr;
  if (from->isComplex() || to->isComplex())
    return convertComplex(*this, value, from, to);
  llvm::Type *type = module.valueType(to);
  if (value->getType() == type)
    return value;
  if (to->isBool())
    return compare(builder, BinaryOp::NotEqual, value,
                   llvm::Constant::getNullValue(value->getType()), from);

  if (module.target.isHardwareGpu() && !isa<llvm::Constant>(value) &&
      from->isFloating() != to->isFloating() &&
      (from->isFloating() ? to : from)->size() > sizeof(uint64_t))
    module.diagnostics.error("wide-conversion-on-gpu"_id, {currentPlace, currentPlace},
                             "{0} cannot convert a '{1}' to a '{2}'", module.target.name,
                             from.unqualified(), to.unqualified());

  bool isFromSigned = from->isInteger() && from->isSigned();
  if (to->isPointer())
    value = builder.CreateIntCast(value, builder.getInt64Ty(), isFromSigned, "converted");
  auto opcode =
      llvm::CastInst::getCastOpcode(value, isFromSigned, type, to->isInteger() && to->isSigned());
  return builder.CreateCast(opcode, value, type, "converted");
}

} // namespace ompc
