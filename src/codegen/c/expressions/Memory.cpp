// Reads, writes and copies objects.
#include "abi/Check.h"
#include "codegen/c/FunctionEmitter.h"
#include "codegen/c/expressions/Expressions.h"

namespace ompc {
namespace {

/// What is read from `%n.addr` or `@n` is called `%n`.
llvm::StringRef nameOfValueAt(const llvm::Value *pointer) {
  llvm::StringRef name = pointer->getName();
  if (isa<llvm::GlobalValue>(pointer))
    return name;
  size_t suffix = name.find(".addr");
  return suffix == llvm::StringRef::npos ? "value" : name.take_front(suffix);
}

bool isVolatile(const LValue &object) { return withoutArrays(object.type).isVolatile; }

} // namespace

LValue FunctionEmitter::objectAt(llvm::Value *pointer, QualType type) {
  bool hasAlignment = withoutArrays(type)->isComplete() && !type->isFunction();
  llvm::Align alignment(hasAlignment ? type.alignment() : 1);
  return {.pointer = pointer, .type = type, .alignment = alignment, .base = pointer};
}

LValue FunctionEmitter::partOf(const LValue &object, uint64_t offset, QualType type,
                               const llvm::Twine &name) {
  LValue part = object;
  part.type = type;
  part.type.isVolatile |= isVolatile(object);
  part.alignment = llvm::commonAlignment(object.alignment, offset);
  if (offset != 0) {
    // The classic offsetof takes a member of a null pointer, which is not within any object.
    auto flags = isa<llvm::Constant>(object.pointer) ? llvm::GEPNoWrapFlags::none()
                                                     : llvm::GEPNoWrapFlags::inBounds();
    part.pointer =
        builder.CreatePtrAdd(object.pointer, builder.getInt64(offset), name + ".addr", flags);
  }
  return part;
}

llvm::Value *FunctionEmitter::sizeOf(QualType type) {
  if (!type->isVariableLength())
    return builder.getInt64(type->size());
  llvm::Value *length = lengthOf(*type.as<ArrayType>());
  return builder.CreateNUWMul(length, sizeOf(type->element()), "size");
}

llvm::Value *FunctionEmitter::lengthOf(const ArrayType &array) {
  return array.lengthVariable ? load(addressOf(*array.lengthVariable))
                              : builder.getInt64(array.length.value_or(0));
}

LValue FunctionEmitter::observe(const LValue &object, bool isWrite) {
  if (!object.expr)
    return object;
  LValue observed = object;
  observed.pointer =
      module.instrumentation->access(*this, object, isWrite ? abi::Writes : abi::Reads);
  return observed;
}

RValue FunctionEmitter::load(const LValue &object) {
  QualType type = object.type;
  if (type->isVoid())
    return nullptr;
  if (type->isArray() || type->isFunction())
    return object.pointer;
  if (type->isRecord() && (isVolatile(object) || object.alignment < type->alignment())) {
    // The value of a struct is its address, and promises ordinary, aligned memory.
    LValue value = temporaryObject(type.type, "value");
    copy(value, object);
    return value.pointer;
  }

  if (type.isAtomic && object.expr)
    return accessAtomic(*this, object);
  const LValue source = observe(object, /*isWrite=*/false);
  if (type->isRecord())
    return source.pointer;
  if (object.bitField)
    return loadBitField(*this, source);
  llvm::LoadInst *value =
      builder.CreateAlignedLoad(module.memoryType(type), source.pointer, object.alignment,
                                type.isVolatile, nameOfValueAt(object.pointer));
  module.aliasing.describe(*value, object);
  return type->isBool() ? builder.CreateTrunc(value, builder.getInt1Ty(), "truth") : value;
}

void FunctionEmitter::store(const LValue &object, RValue value) {
  QualType type = object.type;
  if (type->isAggregate())
    return copy(object, objectAt(value, type.type));

  requireHardwareFor(type);
  if (type.isAtomic && object.expr)
    return void(accessAtomic(*this, object, value));
  const LValue target = observe(object, /*isWrite=*/true);
  if (object.bitField)
    return storeBitField(*this, target, value);
  if (type->isBool())
    value = builder.CreateZExt(value, builder.getInt8Ty(), "byte");
  module.aliasing.describe(
      *builder.CreateAlignedStore(value, target.pointer, object.alignment, type.isVolatile),
      object);
}

void FunctionEmitter::copy(const LValue &to, const LValue &from) {
  if (to.type->isScalar())
    return store(to, load(from));
  llvm::Value *source = observe(from, /*isWrite=*/false).pointer;
  llvm::Value *target = observe(to, /*isWrite=*/true).pointer;
  builder.CreateMemCpy(target, to.alignment, source, from.alignment, sizeOf(to.type),
                       isVolatile(to) || isVolatile(from));
}

} // namespace ompc
