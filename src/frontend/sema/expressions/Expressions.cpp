// Types the expressions that are not made with operators or calls.
#include "frontend/sema/expressions/Expressions.h"

#include "frontend/ast/ConstantArithmetic.h"
#include "frontend/ast/Walk.h"
#include "frontend/plan/Uses.h"
#include "frontend/preprocess/tokens/Literals.h"
#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/Initializers.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/Tags.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"

namespace ompc {

using enum TypeKind;

const Expr *makeInteger(Sema &sema, int64_t value, QualType type, SourceRange range) {
  auto *node = sema.make<IntegerExpr>(range, type);
  node->value = integerOfType(value, type);
  return node;
}

const Expr *makeFloating(Sema &sema, llvm::APFloat value, QualType type, SourceRange range) {
  auto *node = sema.make<FloatingExpr>(range, type);
  node->value = std::get<llvm::APFloat>(*convertConstant(value, realPartOf(type)));
  return node;
}

const Expr *makeName(Sema &sema, const SymbolDecl *decl, SourceRange range) {
  auto *node = sema.make<NameExpr>(range, decl->type);
  node->decl = decl;
  node->isLValue = true;
  return node;
}

static const Expr *buildNumber(Sema &sema, const Token &token) {
  NumberLiteral number = decodeNumber(token, sema.diagnostics);
  if (auto *integer = std::get_if<IntegerLiteral>(&number)) {
    if (integer->isImaginary)
      throw sema.error("complex-integer"_id, token.range,
                       "an imaginary constant must be a floating one, such as '2.0i'");
    static constexpr TypeKind Kinds[][2] = {
        {Int, UnsignedInt}, {Long, UnsignedLong}, {LongLong, UnsignedLongLong}};
    QualType type = basicType(Kinds[int(integer->rank)][integer->isUnsigned]);
    return makeInteger(sema, integer->value, type, token.range);
  }
  const auto &[value, isImaginary] = std::get<FloatingLiteral>(number);
  QualType type;
  for (TypeKind kind : {Float, Double, LongDouble, Float128})
    if (&basicType(kind)->floatSemantics() == &value.getSemantics())
      type = basicType(kind);
  return makeFloating(sema, value, isImaginary ? complexOf(sema.arena, type) : type, token.range);
}

/// `plain` and `utf8` differ between characters and strings.
static QualType codeUnitType(Encoding encoding, TypeKind plain, TypeKind utf8) {
  const TypeKind kinds[] = {plain, utf8, UnsignedShort, UnsignedInt, Int};
  return basicType(kinds[int(encoding)]);
}

const Expr *buildLiteral(Sema &sema, const Token &token) {
  if (token.is(TokenKind::Number))
    return buildNumber(sema, token);
  if (token.is(TokenKind::Character)) {
    auto [encoding, value] = decodeCharacter(token, sema.diagnostics);
    return makeInteger(sema, value, codeUnitType(encoding, Int, UnsignedChar), token.range);
  }
  if (token.is(TokenKind::Nullptr))
    return convert(sema, makeInteger(sema, 0, basicType(Int), token.range),
                   pointerTo(sema.arena, basicType(Void)));
  return makeInteger(sema, token.is(TokenKind::True), basicType(Bool), token.range);
}

static const StringExpr *makeString(Sema &sema, std::string bytes, QualType unit,
                                    SourceRange range) {
  bytes.append(unit->size(), '\0');
  auto *node = sema.make<StringExpr>(range, arrayOf(sema.arena, unit, bytes.size() / unit->size()));
  node->bytes = std::move(bytes);
  node->isLValue = true;
  return node;
}

const StringExpr *buildString(Sema &sema, llvm::ArrayRef<Token> pieces) {
  StringLiteral literal = decodeString(pieces, sema.diagnostics);
  QualType unit = codeUnitType(literal.encoding, Char, Char);
  std::string bytes;
  for (uint64_t size = unit->size(); uint32_t value : literal.units)
    for (uint64_t byte = 0; byte < size; ++byte)
      bytes.push_back(char(value >> 8 * byte));
  return makeString(sema, std::move(bytes), unit,
                    pieces.front().range.through(pieces.back().range));
}

const Expr *buildName(Sema &sema, Name name) {
  if (sema.body &&
      llvm::is_contained({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}, name.text)) {
    QualType character = basicType(Char);
    character.isConst = true;
    return makeString(sema, sema.body->function.name.str(), character, name.range);
  }
  Decl *decl = lookUp(sema, name);
  if (auto *symbol = dyn_cast<SymbolDecl>(decl))
    return makeName(sema, symbol, name.range);
  auto *enumerator = dyn_cast<EnumeratorDecl>(decl);
  if (!enumerator)
    throw refuseDoubleMeaning(sema, name);
  auto *node = sema.make<IntegerExpr>(name.range, enumerator->type);
  node->value = enumerator->value;
  return node;
}

static const Expr *toIndex(Sema &sema, const Expr *index, const char *role) {
  return index ? convert(sema, toInteger(sema, index, role), basicType(Long)) : nullptr;
}

template <class Node> static Node *makeElement(Sema &sema, const Expr *base, SourceRange range) {
  if (!base->type->isPointer())
    throw sema.error("not-subscriptable"_id, base->range,
                     "only an array or a pointer can be indexed, and this is '{0}'", base->type);
  QualType element = base->type->element();
  if (!element->isVoid())
    requireComplete(sema, element, range, "this element");
  auto *node = sema.make<Node>(range, element);
  node->base = base;
  node->isLValue = true;
  return node;
}

const Expr *buildSubscript(Sema &sema, const Expr *base, const Expr *index, SourceRange range) {
  base = toValue(sema, base);
  index = toValue(sema, index);
  if (base->type->isInteger() && index->type->isPointer())
    std::swap(base, index);
  auto *node = makeElement<SubscriptExpr>(sema, base, range);
  node->index = toIndex(sema, index, "an index");
  return node;
}

const Expr *buildSection(Sema &sema, const Expr *base, const Expr *lower, const Expr *length,
                         const Expr *stride, SourceRange range) {
  if (!sema.list)
    throw sema.error("section-outside-clause"_id, range,
                     "an array section is allowed only in the list of an OpenMP clause");
  auto *node = makeElement<SectionExpr>(sema, toValue(sema, base), range);
  node->lower = toIndex(sema, lower, "the lower bound of a section");
  node->length = toIndex(sema, length, "the length of a section");
  node->stride = toIndex(sema, stride, "the stride of a section");
  return node;
}

const Expr *buildShaping(Sema &sema, llvm::ArrayRef<const Expr *> extents, const Expr *pointer,
                         SourceRange range) {
  pointer = toValue(sema, pointer);
  if (!sema.list || !pointer->type->isPointer())
    throw sema.error("array-shaping"_id, range,
                     "only a pointer can be shaped, and only in the list of an OpenMP clause");
  Declarator shape{{"", range}, pointer->type->element()};
  for (const Expr *extent : llvm::reverse(extents)) {
    if (varies(*extent, sema.list->iterators))
      throw sema.error("shape-from-iterator"_id, extent->range,
                       "a shape that depends on an iterator is not supported");
    deriveArray(sema, shape, extent, false, range);
  }
  llvm::append_range(sema.list->lengths, shape.lengths);
  return buildUnary(sema, UnaryOp::Dereference,
                    convert(sema, pointer, pointerTo(sema.arena, shape.type)), range);
}

const Expr *buildMember(Sema &sema, const Expr *base, bool isArrow, Name member,
                        SourceRange range) {
  QualType type = base->type;
  bool pointsToRecord = (type->isPointer() || type->isArray()) && type->element()->isRecord();
  if (!type->isRecord() && !pointsToRecord)
    throw sema.error("not-a-record"_id, base->range,
                     "'{0}' is not a struct or union, so it has no member '{1}'", type,
                     member.text);
  if (isArrow && !pointsToRecord)
    throw sema.error("wrong-member-operator"_id, range, "'{0}' is not a pointer; write '.{1}'",
                     type, member.text);
  if (!isArrow && pointsToRecord)
    throw sema.error("wrong-member-operator"_id, range, "'{0}' is {1}; write '{2}{3}'", type,
                     type->isArray() ? "an array" : "a pointer",
                     type->isArray() ? "[index]." : "->", member.text);
  if (isArrow)
    base = buildUnary(sema, UnaryOp::Dereference, base, base->range);
  requireComplete(sema, base->type, base->range, "the owner of '" + member.text + "'");
  for (const Field *field : findMember(sema, base->type, member)) {
    auto *node = sema.make<MemberExpr>(range, qualified(sema, field->type, base->type));
    node->record = base;
    node->field = field;
    node->isLValue = base->isLValue;
    base = node;
  }
  return base;
}

static bool isCastAllowed(QualType from, QualType to) {
  if (to->isPointer() || from->isPointer())
    return (from->isPointer() || from->isInteger()) && (to->isPointer() || to->isInteger());
  return from->isArithmetic() && to->isArithmetic();
}

const Expr *buildCast(Sema &sema, const Declarator &type, const Expr *operand, SourceRange range) {
  QualType to = type.type.unqualified();
  operand = toValue(sema, operand);
  if (auto *record = to.as<RecordType>()) {
    // GNU C casts a struct to its own type, and a member's type to its union.
    if (record == operand->type.type)
      return operand;
    for (const Field &field : record->fields)
      if (record->isUnion && areCompatible(field.type.type, operand->type.type))
        return makeUnion(sema, to, field, operand);
  }
  if (!to->isVoid() && !isCastAllowed(operand->type, to))
    throw sema.error("invalid-cast"_id, range, "cannot cast '{0}' to '{1}'", operand->type, to);
  if (!to->isVoid())
    requireComplete(sema, to, range, "this cast");
  auto *node = sema.make<CastExpr>(range, to);
  node->castKind = CastKind::Convert;
  node->operand = operand;
  node->isImplicit = false;
  return afterLengths(sema, type, node);
}

static void requireMeasurable(Sema &sema, QualType type, SourceRange range) {
  if (!type->isVoid() && !type->isFunction())
    requireComplete(sema, type, range, "what is measured here");
}

static void refuseBitField(Sema &sema, const Expr *operand) {
  if (const Field *field = bitFieldOf(*operand))
    throw sema.error("bit-field-in-bytes"_id, operand->range,
                     "'{0}' is a bit-field, so it cannot be measured in bytes", field->name);
}

static const Expr *sizeOf(Sema &sema, QualType type, SourceRange range) {
  requireMeasurable(sema, type, range);
  if (!type->isVariableLength())
    return makeInteger(sema, type->size(), sizeType(), range);
  auto *node = sema.make<SizeOfExpr>(range, sizeType());
  node->measured = type;
  return node;
}

const Expr *buildSizeOf(Sema &sema, const Declarator &type, SourceRange range) {
  const Expr *size = sizeOf(sema, type.type, range);
  return type.type->isVariableLength() ? afterLengths(sema, type, size) : size;
}

const Expr *buildSizeOf(Sema &sema, const Expr *operand, SourceRange range) {
  refuseBitField(sema, operand);
  const Expr *size = sizeOf(sema, operand->type, range);
  // C11 6.5.3.4p2: the operand is evaluated if it is a variable-length array.
  if (operand->type->isVariableLength() && hasSideEffects(*operand))
    return buildComma(sema, operand, size, range);
  return size;
}

const Expr *buildAlignOf(Sema &sema, QualType type, SourceRange range) {
  requireMeasurable(sema, withoutArrays(type), range);
  return makeInteger(sema, type.alignment(), sizeType(), range);
}

const Expr *buildAlignOf(Sema &sema, const Expr *operand, SourceRange range) {
  refuseBitField(sema, operand);
  auto *name = dyn_cast<NameExpr>(operand);
  if (auto *variable = name ? dyn_cast<VarDecl>(name->decl) : nullptr;
      variable && variable->alignment)
    return makeInteger(sema, variable->alignment, sizeType(), range);
  if (auto *member = dyn_cast<MemberExpr>(operand)) {
    uint64_t guaranteed = llvm::MinAlign(member->record->type.alignment(), member->field->offset);
    return makeInteger(sema, std::min(guaranteed, member->type.alignment()), sizeType(), range);
  }
  return buildAlignOf(sema, operand->type, range);
}

const Expr *selectGeneric(Sema &sema, const Expr *subject, llvm::ArrayRef<Association> choices) {
  QualType type = toValue(sema, subject)->type;
  const Association *match = nullptr, *fallback = nullptr;
  for (const Association &choice : choices) {
    if (choice.type && !areCompatible(choice.type, type))
      continue;
    const Association *&chosen = choice.type ? match : fallback;
    if (chosen)
      throw sema
          .error("generic-ambiguous"_id, choice.range, "'_Generic' has two choices for '{0}'", type)
          .note(chosen->range, "the other one is here");
    chosen = &choice;
  }
  if (!match && !fallback)
    throw sema.error("generic-no-match"_id, subject->range,
                     "'_Generic' has no choice for '{0}', and no 'default'", type);
  return (match ? match : fallback)->value;
}

const Expr *buildStatementExpr(Sema &sema, const BlockStmt *block, SourceRange range) {
  auto *value = block->items.empty() ? nullptr : dyn_cast<Expr>(block->items.back());
  auto *node = sema.make<StatementExpr>(range, value ? value->type : basicType(Void));
  node->block = block;
  return node;
}

const Expr *afterLengths(Sema &sema, const Declarator &type, const Expr *value) {
  if (type.lengths.empty())
    return value;
  auto *lengths = sema.make<DeclarationStmt>(value->range);
  lengths->variables = type.lengths;
  auto *block = sema.make<BlockStmt>(value->range);
  block->items = {lengths, toValue(sema, value)};
  return buildStatementExpr(sema, block, value->range);
}

} // namespace ompc
