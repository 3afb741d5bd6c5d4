// Specifiers, structs, enumerations, attributes and declarators.
#include "frontend/parse/AstBuilder.h"

#include "frontend/sema/Lookup.h"
#include "frontend/sema/Tags.h"
#include "frontend/sema/expressions/Expressions.h"

namespace ompc {

void AstBuilder::attributes(llvm::ArrayRef<CParser::AttributesContext *> rules, Attributes &found) {
  for (const CParser::AttributesContext *rule : rules)
    for (const CParser::AttributeContext *item : rule->items) {
      auto analyze = [&] { return expression(*item->arguments.front()); };
      Name word = item->arguments.empty() ? Name() : nameOf(item->arguments.front()->start);
      addAttribute(sema, found, nameOf(item->word), {word, analyze});
    }
}

void AstBuilder::modifier(const CParser::ModifierContext &rule, Declarator &declared) {
  if (rule.extras)
    attributes(rule.extras, declared.attributes);
  else if (rule.type)
    addAlignment(sema, declared.attributes,
                 buildAlignOf(sema, typeName(*rule.type).type, rangeOf(rule)));
  else if (rule.alignment)
    addAlignment(sema, declared.attributes, expression(*rule.alignment));
  else
    addModifier(sema, declared, sourceOf(rule.start));
}

/// The attributes just after a closing brace belong to the struct or enumeration.
static size_t countOwnAttributes(const CParser::TypeSpecifiersContext &rule) {
  if (rule.types.empty() || !sourceOf(rule.types.front()->stop).is(TokenKind::RightBrace))
    return 0;
  return llvm::find_if(rule.modifiers, [](auto *each) { return !each->extras; }) -
         rule.modifiers.begin();
}

Declarator AstBuilder::specifiers(Modifiers modifiers, const CParser::TypeSpecifiersContext *rule,
                                  bool standsAlone) {
  Declarator declared;
  for (const CParser::ModifierContext *each : modifiers)
    modifier(*each, declared);
  if (!rule)
    return declared;
  declared.name.range = rangeOf(*rule);
  Modifiers trailing = rule->modifiers, own = trailing.take_front(countOwnAttributes(*rule));
  for (const CParser::ModifierContext *each : trailing.drop_front(own.size()))
    modifier(*each, declared);
  if (QualType type = typeSpecifiers(*rule, declared, standsAlone, own))
    declared.type = qualified(sema, type, declared.qualifiers);
  if (declared.qualifiers.isAtomic && declared.type && !isLockFree(declared.type))
    throw sema.error(
        "unsupported-atomic"_id, rangeOf(*rule),
        "'_Atomic' is supported for numbers and pointers of at most 8 bytes, not for '{0}'",
        withoutQualifiers(sema, declared.type));
  return declared;
}

QualType AstBuilder::typeSpecifiers(const CParser::TypeSpecifiersContext &rule,
                                    Declarator &declared, bool standsAlone,
                                    Modifiers ownAttributes) {
  if (rule.typedefName)
    return typedefType(sema, nameOf(rule.typedefName));
  const CParser::TypeSpecifierContext &first = *rule.types.front();
  if (first.record || first.enumeration) {
    Attributes own;
    for (const CParser::ModifierContext *each : ownAttributes)
      attributes(each->extras, own);
    QualType type = first.record ? recordSpecifier(*first.record, own, standsAlone)
                                 : enumSpecifier(*first.enumeration, own);
    if (rule.types.size() == 1)
      return type;
    SourceLocation end = rangeOf(first).end;
    throw sema.error("expected-token"_id, {end, end},
                     "expected ';' after '{0}', because another type follows", type);
  }
  if (rule.types.size() == 1 && (first.type || first.value))
    return typeOf(first, declared);
  if (rule.types.size() == 1 && kindOf(first) == TokenKind::AutoType)
    return {};
  llvm::SmallVector<TokenKind> keywords;
  for (const CParser::TypeSpecifierContext *each : rule.types)
    keywords.push_back(kindOf(*each));
  return combineKeywords(sema, keywords, rangeOf(rule));
}

QualType AstBuilder::typeOf(const CParser::TypeSpecifierContext &rule, Declarator &declared) {
  QualType type;
  if (rule.value) {
    type = typeOfExpression(sema, declared, expression(*rule.value));
  } else {
    Declarator named = typeName(*rule.type);
    llvm::append_range(declared.lengths, named.lengths);
    type = named.type;
  }
  if (kindOf(rule) == TokenKind::Atomic)
    addQualifier(declared.qualifiers, TokenKind::Atomic);
  return kindOf(rule) == TokenKind::TypeofUnqual ? withoutQualifiers(sema, type) : type;
}

static Name tagOf(const auto &rule) {
  return rule.tag ? nameOf(rule.tag->start) : Name{{}, rangeOf(rule.start)};
}

QualType AstBuilder::recordSpecifier(const CParser::RecordSpecifierContext &rule, Attributes own,
                                     bool standsAlone) {
  TagUse use = rule.body     ? TagUse::Definition
               : standsAlone ? TagUse::Declaration
                             : TagUse::Reference;
  auto *type = cast<RecordType>(resolveTag(sema, kindOf(rule), tagOf(rule), use));
  attributes(rule.extras, own);
  if (!rule.body)
    return type;
  RecordBuilder record(sema, *type);
  for (const CParser::MemberContext *item : rule.body->items) {
    recovery.reportThrough(*item->start);
    if (!item->exception && !sema.attempt([&] { member(*item, record); }))
      for (const CParser::MemberDeclaratorContext *lost : item->items)
        if (lost->declared)
          sema.excusedNames.insert(nameOf(innermost(lost->declared)->declared->start).text);
  }
  record.finish(own, static_cast<const ParserToken *>(rule.body->stop)->packing);
  return type;
}

void AstBuilder::member(const CParser::MemberContext &rule, RecordBuilder &record) {
  if (rule.assertion)
    staticAssertion(*rule.assertion);
  if (!rule.common)
    return;
  Declarator common = specifiers(rule.common->modifiers, rule.common->type);
  if (!common.type)
    common.type = implicitInt(sema, rangeOf(rule));
  if (rule.items.empty()) {
    auto *inner = common.type.as<RecordType>();
    if (inner && inner->tag.empty() && !common.type.alias)
      record.addMember(common, nullptr);
    else if (!common.type.as<EnumType>())
      sema.warn("missing-declarations"_id, rangeOf(rule),
                "this declares no member; is a name missing?");
  }
  for (const CParser::MemberDeclaratorContext *item : rule.items) {
    Declarator declared = common;
    if (item->declared)
      declarator(*item->declared, declared);
    attributes(item->extras, declared.attributes);
    declared.type = applyMode(sema, declared.attributes, declared.type, declared.name.range);
    record.addMember(declared, optional(item->width));
  }
}

static QualType enumBase(Sema &sema, const CParser::EnumBaseContext &rule) {
  if (rule.keywords.empty())
    return typedefType(sema, nameOf(rule.start));
  llvm::SmallVector<TokenKind> keywords;
  for (const antlr4::Token *keyword : rule.keywords)
    keywords.push_back(sourceOf(keyword).kind);
  return combineKeywords(sema, keywords, rangeOf(rule));
}

QualType AstBuilder::enumSpecifier(const CParser::EnumSpecifierContext &rule, Attributes own) {
  auto *type = cast<EnumType>(resolveTag(sema, TokenKind::Enum, tagOf(rule),
                                         rule.body ? TagUse::Definition : TagUse::Reference));
  attributes(rule.extras, own);
  if (!rule.body)
    return type;
  EnumBuilder enumeration(sema, *type,
                          rule.body->base ? enumBase(sema, *rule.body->base) : QualType());
  for (const CParser::EnumeratorContext *item : rule.body->items) {
    Name name = nameOf(item->declared->start);
    if (!sema.attempt([&] { enumeration.addEnumerator(name, optional(item->value)); }))
      poison(sema, name.text);
  }
  enumeration.finish(own);
  return type;
}

static QualType qualifiersAmong(llvm::ArrayRef<antlr4::Token *> keywords) {
  QualType qualifiers;
  for (const antlr4::Token *keyword : keywords)
    addQualifier(qualifiers, sourceOf(keyword).kind);
  return qualifiers;
}

/// A declarator mirrors the use of its name, so the type is built from the outside in: in
/// `int *(*f)[3]`, a pointer to int, then an array of those, then a pointer to that.
template <class Rule> void AstBuilder::derive(const Rule &rule, Declarator &declared) {
  for (const CParser::PointerContext *pointer : rule.pointers) {
    derivePointer(sema, declared, qualifiersAmong(pointer->qualifiers));
    attributes(pointer->extras, declared.attributes);
  }
  for (const CParser::SuffixContext *each : llvm::reverse(rule.suffixes))
    suffix(*each, declared);
  attributes(rule.extras, declared.attributes);
  if (rule.inner)
    derive(*rule.inner, declared);
}

void AstBuilder::declarator(const CParser::DeclaratorContext &rule, Declarator &declared) {
  const CParser::DeclaratorContext &core = *innermost(&rule);
  declared.name = nameOf(core.declared->start);
  derive(rule, declared);
  if (!core.oldStyle.empty())
    deriveFunction(sema, declared, {}, false);
  for (const antlr4::Token *name : core.oldStyle)
    declared.oldStyleNames.push_back(nameOf(name));
}

void AstBuilder::declarator(const CParser::AbstractDeclaratorContext &rule, Declarator &declared) {
  requireType(sema, declared);
  if (const CParser::NameContext *name = innermost(&rule)->declared)
    declared.name = nameOf(name->start);
  derive(rule, declared);
}

void AstBuilder::suffix(const CParser::SuffixContext &rule, Declarator &declared) {
  if (rule.list)
    return parameters(*rule.list, declared);
  deriveArray(sema, declared, optional(rule.length), rule.star, rangeOf(rule));
  declared.arrayQualifiers = qualifiersAmong(rule.qualifiers);
}

void AstBuilder::parameters(const CParser::ParametersContext &rule, Declarator &declared) {
  PrototypeScope scope(sema);
  std::vector<Declarator> list;
  list.reserve(rule.items.size());
  for (const CParser::ParameterContext *item : rule.items) {
    Declarator &parameter = list.emplace_back(specifiers(item->modifiers, item->type));
    declarator(*item->declared, parameter);
    attributes(item->extras, parameter.attributes);
    parameter.type = applyMode(sema, parameter.attributes, parameter.type, parameter.name.range);
    declareParameter(sema, parameter);
  }
  deriveFunction(sema, declared, list, rule.more);
}

Declarator AstBuilder::typeWithName(const CParser::TypeNameContext &rule) {
  Declarator declared = specifiers(rule.modifiers, rule.type);
  declarator(*rule.declared, declared);
  return declared;
}

Declarator AstBuilder::typeName(const CParser::TypeNameContext &rule) {
  Declarator declared = typeWithName(rule);
  if (declared.name)
    throw sema.error("name-in-type"_id, declared.name.range,
                     "only a type belongs here, without the name '{0}'", declared.name.text);
  if (declared.storage != Storage::None || declared.isThreadLocal)
    throw sema.error("storage-class-not-allowed"_id, rangeOf(rule),
                     "only a type belongs here, without a storage class");
  declared.type = applyMode(sema, declared.attributes, declared.type, rangeOf(rule));
  return declared;
}

} // namespace ompc
