// Declares tags, checks members and enumerators, and finds members by name.
#include "frontend/sema/Tags.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/expressions/Conversions.h"

namespace ompc {

static TokenKind keywordOf(const Type *type) {
  auto *record = dyn_cast<RecordType>(type);
  return !record ? TokenKind::Enum : record->isUnion ? TokenKind::Union : TokenKind::Struct;
}

static SourceRange &placeOf(Type *type) {
  auto *record = dyn_cast<RecordType>(type);
  return record ? record->range : cast<EnumType>(type)->range;
}

static Type *makeTagType(Sema &sema, TokenKind keyword, Name tag) {
  if (keyword == TokenKind::Enum) {
    auto *enumeration = sema.make<EnumType>(tag.range);
    enumeration->tag = tag.text;
    enumeration->underlying = basicType(TypeKind::UnsignedInt);
    return enumeration;
  }
  auto *record = sema.make<RecordType>(tag.range);
  record->tag = tag.text;
  record->isUnion = keyword == TokenKind::Union;
  return record;
}

Type *resolveTag(Sema &sema, TokenKind keyword, Name tag, TagUse use) {
  Type **found =
      use == TagUse::Reference ? sema.tags.find(tag.text) : sema.tags.findInInnermost(tag.text);
  if (!found) {
    Type *type = makeTagType(sema, keyword, tag);
    if (tag && sema.isInPrototype)
      sema.warn("tag-in-parameter-list"_id, tag.range,
                "'{0}' is first declared here, so it is unknown outside this parameter list; "
                "declare it before the function",
                QualType(type));
    if (tag)
      sema.tags.bind(tag.text, type);
    return type;
  }
  Type *type = *found;
  if (keywordOf(type) != keyword)
    throw sema
        .error("wrong-tag-kind"_id, tag.range, "'{0}' is the tag of '{1}'", tag.text,
               QualType(type))
        .note(placeOf(type), "it is declared here");
  if (use == TagUse::Definition) {
    if (type->isComplete())
      throw refuseRedefinition(sema, {QualType(type).spelling(), tag.range}, placeOf(type));
    placeOf(type) = tag.range;
  }
  return type;
}

static const RecordType *anonymousRecordOf(const Field &field) {
  return field.name.empty() ? field.type.as<RecordType>() : nullptr;
}

unsigned RecordBuilder::checkWidth(const Declarator &member, const Expr *width) {
  if (!member.type->isInteger())
    throw sema.error("bit-field-type"_id, member.name.range,
                     "a bit-field must have an integer type, not '{0}'", member.type);
  llvm::APSInt bits = toIntegerConstant(sema, width, "the width of a bit-field");
  int64_t least = member.name ? 1 : 0, most = member.type->isBool() ? 1 : member.type->size() * 8;
  if (bits < least || bits > most)
    throw sema.error("bit-field-width"_id, width->range,
                     "this bit-field of type '{0}' can have from {1} to {2} bits, not {3}",
                     member.type, least, most, bits);
  return bits.getZExtValue();
}

void RecordBuilder::claimNames(const Field &field) {
  if (const RecordType *inner = anonymousRecordOf(field))
    for (const Field &innerField : inner->fields)
      claimNames(innerField);
  if (field.name.empty())
    return;
  if (auto [earlier, isNew] = names.try_emplace(field.name, field.range); !isNew)
    throw refuseRedefinition(sema, {field.name, field.range}, earlier->second);
}

void RecordBuilder::addMember(const Declarator &member, const Expr *width) {
  SourceRange range = member.name.range;
  if (member.storage != Storage::None || member.isThreadLocal)
    throw sema.error("storage-class-not-allowed"_id, range, "a member cannot have a storage class");
  if (member.type->isVariablyModified())
    throw sema.error("variable-length-member"_id, range,
                     "the length of an array in a struct or union must be known at compile time");
  if (!member.type->isArray())
    requireComplete(sema, member.type, range, "the member '" + member.name.text + "'");
  Field field{member.name.text, member.type, range};
  if (width)
    field.bitWidth = checkWidth(member, width);
  claimNames(field);
  members.push_back({field, member.attributes.alignment, member.attributes.isPacked});
}

void RecordBuilder::finish(const Attributes &attributes, unsigned packing) {
  // Its members may have defined it: struct S { struct S { ... } inner; }.
  if (record.isDefined)
    throw refuseRedefinition(sema, {record.tag, record.range}, {});
  uint64_t total = 0;
  for (MemberToPlace &member : members) {
    QualType type = member.field.type, element = withoutArrays(type);
    if (!type->isComplete() && !record.isUnion && &member != &members.back())
      sema.error("flexible-array-not-last"_id, member.field.range,
                 "'{0}' has no length, so it must be the last member", member.field.name);
    auto *inner = element.as<RecordType>();
    record.hasConstMember |= element.isConst || (inner && inner->hasConstMember);
    member.isPacked |= attributes.isPacked;
    total = llvm::SaturatingAdd(record.isUnion ? 0 : total, type->size());
  }
  requireSizeWithinLimit(sema, total, 1, record.range);
  layOut(record, members, attributes.alignment, packing);
  record.isTransparent = attributes.isTransparentUnion && record.isUnion;
  record.isDefined = true;
}

static bool fits(const llvm::APSInt &value, QualType type) {
  unsigned bits = type->size() * 8;
  return type->isSigned() ? value.isSignedIntN(bits) : !value.isNegative() && value.isIntN(bits);
}

static void setValue(EnumeratorDecl &enumerator, const llvm::APSInt &value, QualType type) {
  enumerator.type = type;
  enumerator.value = llvm::APSInt(value.extOrTrunc(type->size() * 8), !type->isSigned());
}

EnumBuilder::EnumBuilder(Sema &sema, EnumType &enumeration, QualType fixedType)
    : sema(sema), enumeration(enumeration), fixedType(fixedType) {
  if (fixedType && (!fixedType->isInteger() || fixedType->isBool() || fixedType.as<EnumType>()))
    throw sema.error("enum-type"_id, enumeration.range, "an enumeration cannot be based on '{0}'",
                     fixedType);
}

void EnumBuilder::addEnumerator(Name name, const Expr *value) {
  if (value)
    next = llvm::APSInt(
        toIntegerConstant(sema, value, "the value of an enumerator").extOrTrunc(128), false);
  QualType type = fixedType ? fixedType : basicType(TypeKind::Int);
  if (!fixedType && !fits(next, type))
    type = integerType(8, next.isSignedIntN(64));
  if (!fits(next, type))
    throw sema.error("enumerator-range"_id, name.range, "{0} does not fit in '{1}'", next, type);
  auto *enumerator = sema.make<EnumeratorDecl>(name.range);
  enumerator->name = name.text;
  setValue(*enumerator, next, type);
  ++next;
  bindNew(sema, enumerator);
  enumerators.push_back(enumerator);
}

/// As gcc has it: the first type that holds all values, unsigned unless one is negative.
void EnumBuilder::finish(const Attributes &attributes) {
  bool isSigned = llvm::any_of(enumerators, [](auto *each) { return each->value.isNegative(); });
  uint64_t size = attributes.integerSize ? attributes.integerSize : attributes.isPacked ? 1 : 4;
  for (EnumeratorDecl *enumerator : enumerators)
    while (size < 8 && !fits(enumerator->value.extend(129), integerType(size, isSigned)))
      size *= 2;
  enumeration.underlying = fixedType ? fixedType.unqualified() : integerType(size, isSigned);
  enumeration.isDefined = true;
  for (EnumeratorDecl *enumerator : enumerators) {
    if (fixedType || enumerator->type->kind != TypeKind::Int)
      setValue(*enumerator, enumerator->value, &enumeration);
    enumeration.enumerators.push_back(enumerator);
  }
}

static bool searchMember(const RecordType &record, llvm::StringRef name,
                         llvm::SmallVectorImpl<const Field *> &path) {
  for (const Field &field : record.fields) {
    const RecordType *inner = anonymousRecordOf(field);
    if (field.name == name || (inner && searchMember(*inner, name, path))) {
      path.insert(path.begin(), &field);
      return true;
    }
  }
  return false;
}

static void collectMemberNames(const RecordType &record, std::vector<llvm::StringRef> &names) {
  for (const Field &field : record.fields)
    if (const RecordType *inner = anonymousRecordOf(field))
      collectMemberNames(*inner, names);
    else if (!field.name.empty())
      names.push_back(field.name);
}

llvm::SmallVector<const Field *, 2> findMember(Sema &sema, QualType record, Name name) {
  llvm::SmallVector<const Field *, 2> path;
  if (searchMember(*record.as<RecordType>(), name.text, path))
    return path;
  if (sema.excusedNames.contains(name.text))
    throw Reported{};
  std::vector<llvm::StringRef> candidates;
  collectMemberNames(*record.as<RecordType>(), candidates);
  throw sema.error("no-such-member"_id, name.range, "'{0}' has no member '{1}'{2}",
                   record.unqualified(), name.text, didYouMean(name.text, candidates));
}

} // namespace ompc
