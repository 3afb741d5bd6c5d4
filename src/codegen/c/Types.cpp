// Turns C's types into LLVM's.
#include "codegen/c/Types.h"

#include <llvm/ADT/Twine.h>

namespace ompc {

llvm::Type *Types::inMemory(QualType type) {
  llvm::Type *byte = llvm::Type::getInt8Ty(context);
  switch (type->kind) {
  case TypeKind::Void:
  case TypeKind::Function:
    return byte;
  case TypeKind::Float:
    return llvm::Type::getFloatTy(context);
  case TypeKind::Double:
    return llvm::Type::getDoubleTy(context);
  case TypeKind::LongDouble:
    return llvm::Type::getX86_FP80Ty(context);
  case TypeKind::Float128:
    return llvm::Type::getFP128Ty(context);
  case TypeKind::Complex:
    return llvm::StructType::get(inMemory(type->element()), inMemory(type->element()));
  case TypeKind::Pointer:
    return llvm::PointerType::getUnqual(context);
  case TypeKind::Array:
    if (type->isVariableLength())
      return byte;
    return llvm::ArrayType::get(inMemory(type->element()),
                                type.as<ArrayType>()->length.value_or(0));
  case TypeKind::Record:
    return lowerRecord(*type.as<RecordType>());
  default:
    return type->isComplete() ? llvm::Type::getIntNTy(context, 8 * type->size()) : byte;
  }
}

llvm::Type *Types::inRegister(QualType type) {
  if (type->isVoid())
    return llvm::Type::getVoidTy(context);
  if (type->isBool())
    return llvm::Type::getInt1Ty(context);
  return type->isScalar() ? inMemory(type) : llvm::PointerType::getUnqual(context);
}

/// A packed struct with its padding spelt out. Bit-fields count as padding, and so do the members
/// of a union after the first.
llvm::Type *Types::lowerRecord(const RecordType &record) {
  if (llvm::Type *known = records.lookup(&record))
    return known;

  std::vector<llvm::Type *> members;
  uint64_t end = 0;
  auto padTo = [&](uint64_t offset) {
    if (offset > end)
      members.push_back(llvm::ArrayType::get(llvm::Type::getInt8Ty(context), offset - end));
  };
  for (const Field &field : record.fields) {
    if (field.bitWidth || field.offset < end || !field.type->isComplete())
      continue;
    padTo(field.offset);
    members.push_back(inMemory(field.type));
    end = field.offset + field.type->size();
  }
  padTo(record.byteSize);

  std::string name = record.isUnion ? "union." : "struct.";
  name += record.tag.empty() ? "anonymous" : record.tag;
  return records[&record] = llvm::StructType::create(context, members, name, /*isPacked=*/true);
}

llvm::Align alignmentOf(const VarDecl &variable) {
  return llvm::Align(std::max<uint64_t>({variable.alignment, variable.type.alignment(), 1}));
}

llvm::Align storageAlignment(QualType type, llvm::Align required) {
  bool isLargeArray =
      type->isArray() && type->isComplete() && (type->isVariableLength() || type->size() >= 16);
  return isLargeArray ? std::max(required, llvm::Align(16)) : required;
}

} // namespace ompc
