// Classifies, measures, compares and makes types.
#include "frontend/ast/TranslationUnit.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace ompc {

using enum TypeKind;

bool Type::isInteger() const { return (kind >= Bool && kind <= UnsignedInt128) || kind == Enum; }

bool Type::isFloating() const { return kind >= Float && kind <= Float128; }

bool Type::isSigned() const {
  if (auto *enumeration = dyn_cast<EnumType>(this))
    return enumeration->underlying->isSigned();
  return llvm::is_contained({Char, SignedChar, Short, Int, Long, LongLong, Int128}, kind);
}

bool Type::isComplete() const {
  if (auto *array = dyn_cast<ArrayType>(this))
    return array->length || array->lengthVariable;
  if (auto *record = dyn_cast<RecordType>(this))
    return record->isDefined;
  if (auto *enumeration = dyn_cast<EnumType>(this))
    return enumeration->isDefined;
  return !isVoid();
}

bool Type::isVariableLength() const {
  auto *array = dyn_cast<ArrayType>(this);
  return array && (array->lengthVariable || array->elementType->isVariableLength());
}

bool Type::isVariablyModified() const {
  if (auto *array = dyn_cast<ArrayType>(this); array && array->lengthVariable)
    return true;
  return (isArray() || isPointer()) && element()->isVariablyModified();
}

uint64_t Type::size() const {
  switch (kind) {
  case Void:
  case Function:
  case Bool:
  case Char:
  case SignedChar:
  case UnsignedChar:
    return 1;
  case Short:
  case UnsignedShort:
    return 2;
  case Int:
  case UnsignedInt:
  case Float:
    return 4;
  case Long:
  case UnsignedLong:
  case LongLong:
  case UnsignedLongLong:
  case Double:
  case Pointer:
    return 8;
  case Int128:
  case UnsignedInt128:
  case LongDouble:
  case Float128:
    return 16;
  case Enum:
    return cast<EnumType>(this)->underlying->size();
  case Complex:
    return 2 * element()->size();
  case Array:
    return cast<ArrayType>(this)->length.value_or(0) * element()->size();
  case Record:
    return cast<RecordType>(this)->byteSize;
  }
  llvm_unreachable("every kind has a size");
}

uint64_t Type::alignment() const {
  if (auto *record = dyn_cast<RecordType>(this))
    return record->byteAlignment;
  return isArray() || isComplex() ? element().alignment() : size();
}

QualType Type::element() const {
  if (auto *pointer = dyn_cast<PointerType>(this))
    return pointer->pointee;
  if (auto *array = dyn_cast<ArrayType>(this))
    return array->elementType;
  return cast<ComplexType>(this)->part;
}

const llvm::fltSemantics &Type::floatSemantics() const {
  switch (kind) {
  case Float:
    return llvm::APFloat::IEEEsingle();
  case Double:
    return llvm::APFloat::IEEEdouble();
  case LongDouble:
    return llvm::APFloat::x87DoubleExtended();
  case Float128:
    return llvm::APFloat::IEEEquad();
  default:
    return element()->floatSemantics();
  }
}

QualType QualType::unqualified() const {
  QualType bare(type);
  // A name that stands for a qualified type would misname the bare one.
  if (alias && !alias->type.isQualified())
    bare.alias = alias;
  return bare;
}

uint64_t QualType::alignment() const {
  return alias && alias->alignment ? alias->alignment : type->alignment();
}

/// C11 6.7.6.3p15.
static bool haveCompatibleParameters(const FunctionType &a, const FunctionType &b) {
  if (a.hasPrototype && b.hasPrototype)
    return a.isVariadic == b.isVariadic &&
           llvm::equal(a.parameters, b.parameters, [](QualType first, QualType second) {
             return areCompatible(first.type, second.type);
           });
  const FunctionType &prototype = a.hasPrototype ? a : b;
  return !prototype.isVariadic && llvm::none_of(prototype.parameters, [](QualType type) {
    return type->kind == Float || (type->isInteger() && type->size() < 4);
  });
}

bool areCompatible(QualType a, QualType b) {
  if (a.isConst != b.isConst || a.isVolatile != b.isVolatile || a.isRestrict != b.isRestrict ||
      a.isAtomic != b.isAtomic)
    return false;
  if (a.type == b.type)
    return true;
  if (a->kind != b->kind) {
    if (b->kind == Enum)
      std::swap(a, b);
    return a->kind == Enum && a.as<EnumType>()->underlying->kind == b->kind;
  }
  switch (a->kind) {
  case Array: {
    auto first = a.as<ArrayType>()->length, second = b.as<ArrayType>()->length;
    return (!first || !second || first == second) && areCompatible(a->element(), b->element());
  }
  case Pointer:
  case Complex:
    return areCompatible(a->element(), b->element());
  case Function: {
    const FunctionType &first = *a.as<FunctionType>(), &second = *b.as<FunctionType>();
    return areCompatible(first.result.type, second.result.type) &&
           haveCompatibleParameters(first, second);
  }
  default:
    return a->kind != Record && a->kind != Enum;
  }
}

QualType basicType(TypeKind kind) {
  static const auto types = []<size_t... Kinds>(std::index_sequence<Kinds...>) {
    return std::array{Type(TypeKind(Kinds))...};
  }(std::make_index_sequence<size_t(Float128) + 1>());
  return &types[size_t(kind)];
}

QualType pointerTo(Arena &arena, QualType pointee) {
  auto *pointer = arena.make<PointerType>();
  pointer->pointee = pointee;
  return pointer;
}

QualType arrayOf(Arena &arena, QualType element, std::optional<uint64_t> length) {
  auto *array = arena.make<ArrayType>();
  array->elementType = element;
  array->length = length;
  return array;
}

QualType complexOf(Arena &arena, QualType part) {
  auto *complex = arena.make<ComplexType>();
  complex->part = part.type;
  return complex;
}

} // namespace ompc
