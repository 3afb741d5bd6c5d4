// C's types, with their sizes and layouts under the x86-64 System V ABI. Devices share the host's
// layout, since maps copy bytes.
#pragma once

#include "frontend/source/SourceLocation.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Casting.h>
#include <llvm/Support/raw_ostream.h>

#include <optional>
#include <string>
#include <vector>

namespace ompc {

using llvm::cast, llvm::dyn_cast, llvm::dyn_cast_if_present, llvm::isa, llvm::isa_and_present;

struct EnumeratorDecl;
struct Type;
struct TypedefDecl;
struct VarDecl;

/// Gives a class of the tree its kind, for `isa`, `cast` and `dyn_cast`.
template <class Base, auto Kind> struct OfKind : Base {
  OfKind() : Base(Kind) {}
  static bool classof(const auto *node) { return node->kind == Kind; }
};

struct QualType {
  const Type *type = nullptr;
  bool isConst = false, isVolatile = false, isRestrict = false, isAtomic = false;
  /// The name that the user gave the type. It matters to messages, debuggers and alignment only.
  const TypedefDecl *alias = nullptr;

  QualType() = default;
  QualType(const Type *type) : type(type) {}

  const Type *operator->() const { return type; }
  explicit operator bool() const { return type != nullptr; }
  template <class T> const T *as() const { return dyn_cast<T>(type); }

  bool isQualified() const { return isConst || isVolatile || isRestrict || isAtomic; }
  QualType unqualified() const;
  uint64_t alignment() const;
  /// As a declaration would spell it: "const double *".
  std::string spelling() const;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, QualType type);

/// C11 6.2.7. Types are not unique objects, so compare them with this.
bool areCompatible(QualType a, QualType b);

// clang-format off
enum class TypeKind {
  Void,
  Bool, Char, SignedChar, UnsignedChar, Short, UnsignedShort, Int, UnsignedInt,
  Long, UnsignedLong, LongLong, UnsignedLongLong, Int128, UnsignedInt128,
  Float, Double, LongDouble, Float128,
  Enum, Complex, Pointer, Array, Function, Record,
};
// clang-format on

struct Type {
  explicit Type(TypeKind kind) : kind(kind) {}
  const TypeKind kind;

  bool isVoid() const { return kind == TypeKind::Void; }
  bool isBool() const { return kind == TypeKind::Bool; }
  bool isComplex() const { return kind == TypeKind::Complex; }
  bool isPointer() const { return kind == TypeKind::Pointer; }
  bool isArray() const { return kind == TypeKind::Array; }
  bool isFunction() const { return kind == TypeKind::Function; }
  bool isRecord() const { return kind == TypeKind::Record; }
  /// Includes bool and enumerations.
  bool isInteger() const;
  bool isSigned() const;
  /// Real floating types only.
  bool isFloating() const;
  bool isArithmetic() const { return isInteger() || isFloating() || isComplex(); }
  bool isScalar() const { return isArithmetic() || isPointer(); }
  bool isAggregate() const { return isArray() || isRecord(); }
  bool isComplete() const;
  /// Its size is known only at run time.
  bool isVariableLength() const;
  /// It is, or leads by pointers to, a variable-length array.
  bool isVariablyModified() const;

  /// In bytes. Not for variable-length arrays. void and functions count 1, as in GNU C.
  uint64_t size() const;
  uint64_t alignment() const;
  /// What a pointer points to, an array holds or a complex number is made of.
  QualType element() const;
  /// The format of a floating type, or of the parts of a complex one.
  const llvm::fltSemantics &floatSemantics() const;
};

/// The innermost element of an array, which carries its qualifiers; any other type itself.
inline QualType withoutArrays(QualType type) {
  return type->isArray() ? withoutArrays(type->element()) : type;
}

/// Every machine can read and write such an object in one instruction.
inline bool isLockFree(QualType type) {
  return type->isScalar() && type->isComplete() && !type->isComplex() && type->size() <= 8;
}

struct ComplexType : OfKind<Type, TypeKind::Complex> {
  QualType part;
};

struct PointerType : OfKind<Type, TypeKind::Pointer> {
  QualType pointee;
};

/// An array's qualifiers are kept on its element. With neither length, it is incomplete.
struct ArrayType : OfKind<Type, TypeKind::Array> {
  QualType elementType;
  std::optional<uint64_t> length;
  /// A hidden size_t local, initialized with the length as written. Being a variable, it is
  /// evaluated once and captured by OpenMP regions like any other.
  const VarDecl *lengthVariable = nullptr;
};

struct FunctionType : OfKind<Type, TypeKind::Function> {
  QualType result;
  /// Already adjusted: arrays and functions have become pointers.
  std::vector<QualType> parameters;
  bool isVariadic = false;
  bool hasPrototype = true;
};

struct Field {
  /// Empty for an anonymous struct or union, and for padding bits.
  llvm::StringRef name;
  QualType type;
  SourceRange range;
  /// In bytes. For a bit-field, the byte that holds its first bit.
  uint64_t offset = 0;
  /// Below 8.
  unsigned bitOffset = 0;
  std::optional<unsigned> bitWidth;
};

struct RecordType : OfKind<Type, TypeKind::Record> {
  llvm::StringRef tag;
  SourceRange range;
  bool isUnion = false, isDefined = false;
  /// At any depth, so that the record cannot be assigned.
  bool hasConstMember = false;
  /// The attribute `transparent_union`: a parameter of this type takes any of its members.
  bool isTransparent = false;
  std::vector<Field> fields;
  uint64_t byteSize = 0, byteAlignment = 1;
};

struct EnumType : OfKind<Type, TypeKind::Enum> {
  llvm::StringRef tag;
  SourceRange range;
  bool isDefined = false;
  QualType underlying;
  std::vector<const EnumeratorDecl *> enumerators;
};

} // namespace ompc
