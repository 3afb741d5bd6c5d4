// Describes C's types in DWARF.
#include "codegen/c/DebugInfo.h"

namespace ompc {
namespace {

namespace dwarf = llvm::dwarf;

unsigned encodingOf(QualType type) {
  if (type->isBool())
    return dwarf::DW_ATE_boolean;
  if (type->isComplex())
    return dwarf::DW_ATE_complex_float;
  if (type->isFloating())
    return dwarf::DW_ATE_float;
  if (type->size() == 1)
    return type->isSigned() ? dwarf::DW_ATE_signed_char : dwarf::DW_ATE_unsigned_char;
  return type->isSigned() ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
}

uint64_t bitsOf(QualType type) {
  return type->isComplete() && !type->isVariableLength() ? 8 * type->size() : 0;
}

} // namespace

llvm::DIType *DebugInfo::describe(QualType type, FunctionDebugInfo *function) {
  llvm::DIType *described;
  QualType inherited;
  if (type.alias && !type->isVariablyModified()) {
    inherited = type.alias->type;
    Place place = placeOf(type.alias->range.begin);
    described =
        builder.createTypedef(describe(inherited), type.alias->name, place.file, place.line, unit);
  } else {
    described = describeUnqualified(type.type, function);
  }
  if (type.isConst && !inherited.isConst)
    described = builder.createQualifiedType(dwarf::DW_TAG_const_type, described);
  if (type.isVolatile && !inherited.isVolatile)
    described = builder.createQualifiedType(dwarf::DW_TAG_volatile_type, described);
  if (type.isRestrict && !inherited.isRestrict)
    described = builder.createQualifiedType(dwarf::DW_TAG_restrict_type, described);
  return described;
}

llvm::DIType *DebugInfo::describeUnqualified(QualType type, FunctionDebugInfo *function) {
  if (auto known = taggedTypes.find(type.type); known != taggedTypes.end())
    return known->second;
  switch (type->kind) {
  case TypeKind::Void:
    return nullptr;
  case TypeKind::Pointer:
    return builder.createPointerType(describe(type->element(), function), bitsOf(type));
  case TypeKind::Array:
    return describeArray(type, function);
  case TypeKind::Function:
    return describeSignature(*type.as<FunctionType>());
  case TypeKind::Record:
    return describeRecord(*type.as<RecordType>());
  case TypeKind::Enum:
    return describeEnum(*type.as<EnumType>());
  default:
    return builder.createBasicType(type.spelling(), bitsOf(type), encodingOf(type));
  }
}

llvm::DISubroutineType *DebugInfo::describeSignature(const FunctionType &type) {
  llvm::SmallVector<llvm::Metadata *> types{describe(type.result)};
  for (QualType parameter : type.parameters)
    types.push_back(describe(parameter));
  if (type.isVariadic)
    types.push_back(builder.createUnspecifiedParameter());
  return builder.createSubroutineType(builder.getOrCreateTypeArray(types));
}

llvm::DIType *DebugInfo::describeArray(QualType type, FunctionDebugInfo *function) {
  llvm::SmallVector<llvm::Metadata *> dimensions;
  for (const auto *array = type.as<ArrayType>(); array; array = array->elementType.as<ArrayType>())
    dimensions.push_back(
        array->lengthVariable && function
            ? builder.getOrCreateSubrange(0, function->lengthVariable(*array->lengthVariable))
            : builder.getOrCreateSubrange(0, int64_t(array->length.value_or(-1))));
  return builder.createArrayType(bitsOf(type), 0, describe(withoutArrays(type), function),
                                 builder.getOrCreateArray(dimensions));
}

llvm::DIType *DebugInfo::describeRecord(const RecordType &record) {
  Place place = placeOf(record.range.begin);
  unsigned tag = record.isUnion ? dwarf::DW_TAG_union_type : dwarf::DW_TAG_structure_type;
  if (!record.isDefined)
    return builder.createForwardDecl(tag, record.tag, unit, place.file, place.line);

  // It is known before its members are, since they may point back at it.
  llvm::DICompositeType *described = llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      builder.createReplaceableCompositeType(tag, record.tag, unit, place.file, place.line, 0,
                                             8 * record.byteSize, 0, llvm::DINode::FlagZero)));
  taggedTypes[&record].reset(described);

  llvm::SmallVector<llvm::Metadata *> members;
  for (const Field &field : record.fields) {
    Place at = placeOf(field.range.begin);
    uint64_t offset = 8 * field.offset;
    if (!field.bitWidth)
      members.push_back(builder.createMemberType(described, field.name, at.file, at.line,
                                                 bitsOf(field.type), 0, offset,
                                                 llvm::DINode::FlagZero, describe(field.type)));
    else if (!field.name.empty())
      members.push_back(builder.createBitFieldMemberType(
          described, field.name, at.file, at.line, uint64_t(*field.bitWidth),
          offset + field.bitOffset, offset, llvm::DINode::FlagZero, describe(field.type)));
  }
  builder.replaceArrays(described, builder.getOrCreateArray(members));
  return described;
}

llvm::DIType *DebugInfo::describeEnum(const EnumType &type) {
  Place place = placeOf(type.range.begin);
  if (!type.isDefined)
    return builder.createForwardDecl(dwarf::DW_TAG_enumeration_type, type.tag, unit, place.file,
                                     place.line);
  llvm::SmallVector<llvm::Metadata *> enumerators;
  for (const EnumeratorDecl *enumerator : type.enumerators)
    enumerators.push_back(builder.createEnumerator(enumerator->name, enumerator->value));
  llvm::DIType *described = builder.createEnumerationType(
      unit, type.tag, place.file, place.line, bitsOf(&type), 0,
      builder.getOrCreateArray(enumerators), describe(type.underlying));
  taggedTypes[&type].reset(described);
  return described;
}

} // namespace ompc
