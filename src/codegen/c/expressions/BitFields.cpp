// Reads and writes bit-fields.
#include "codegen/c/expressions/Expressions.h"

#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

llvm::Value *loadBytes(llvm::IRBuilder<> &builder, const LValue &object) {
  const Field &field = *object.bitField;
  llvm::Type *bytes = builder.getIntNTy(llvm::alignTo(field.bitOffset + *field.bitWidth, 8));
  return builder.CreateAlignedLoad(bytes, object.pointer, object.alignment, object.type.isVolatile,
                                   "bits");
}

} // namespace

RValue wrapToBitField(FunctionEmitter &function, const LValue &object, RValue value) {
  llvm::IRBuilder<> &builder = function.builder;
  const Field &field = *object.bitField;
  llvm::Value *bits = builder.CreateZExtOrTrunc(value, builder.getIntNTy(*field.bitWidth), "bits");
  return builder.CreateIntCast(bits, function.module.valueType(object.type),
                               object.type->isSigned(), field.name);
}

RValue loadBitField(FunctionEmitter &function, const LValue &object) {
  llvm::Value *bytes = loadBytes(function.builder, object);
  if (unsigned offset = object.bitField->bitOffset)
    bytes = function.builder.CreateLShr(bytes, offset, "bits");
  return wrapToBitField(function, object, bytes);
}

void storeBitField(FunctionEmitter &function, const LValue &object, RValue value) {
  llvm::IRBuilder<> &builder = function.builder;
  const Field &field = *object.bitField;
  llvm::Value *old = loadBytes(builder, object);
  auto mask = llvm::APInt::getBitsSet(old->getType()->getIntegerBitWidth(), field.bitOffset,
                                      field.bitOffset + *field.bitWidth);
  llvm::Value *bits = builder.CreateZExtOrTrunc(value, old->getType(), "bits");
  if (field.bitOffset)
    bits = builder.CreateShl(bits, field.bitOffset, "bits");
  bits = builder.CreateAnd(bits, mask, "bits");
  llvm::Value *merged = builder.CreateOr(builder.CreateAnd(old, ~mask, "others"), bits, "merged");
  builder.CreateAlignedStore(merged, object.pointer, object.alignment, object.type.isVolatile);
}

} // namespace ompc
