// Checks specifiers, and derives pointer, array and function types.
#include "frontend/sema/Types.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"
#include "frontend/sema/Declarations.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"
#include "frontend/source/Limits.h"

namespace ompc {

void addQualifier(QualType &type, TokenKind keyword) {
  type.isConst |= keyword == TokenKind::Const;
  type.isVolatile |= keyword == TokenKind::Volatile;
  type.isRestrict |= keyword == TokenKind::Restrict;
  type.isAtomic |= keyword == TokenKind::Atomic;
}

static Storage storageOf(TokenKind keyword) {
  switch (keyword) {
  case TokenKind::Typedef:
    return Storage::Typedef;
  case TokenKind::Extern:
    return Storage::Extern;
  case TokenKind::Static:
    return Storage::Static;
  case TokenKind::Auto:
    return Storage::Auto;
  case TokenKind::Register:
    return Storage::Register;
  default:
    return Storage::None;
  }
}

void addModifier(Sema &sema, Declarator &declarator, const Token &keyword) {
  if (Storage storage = storageOf(keyword.kind); storage != Storage::None) {
    if (declarator.storage != Storage::None)
      sema.error("two-storage-classes"_id, keyword.range,
                 "'{0}' is a second storage class; a declaration can have only one", keyword.text);
    else
      declarator.storage = storage;
  }
  declarator.isThreadLocal |= keyword.is(TokenKind::ThreadLocal);
  declarator.isInline |= keyword.is(TokenKind::Inline);
  declarator.isConstexpr |= keyword.is(TokenKind::Constexpr);
  declarator.attributes.isNoReturn |= keyword.is(TokenKind::Noreturn);
  addQualifier(declarator.qualifiers,
               keyword.is(TokenKind::Constexpr) ? TokenKind::Const : keyword.kind);
}

/// C11 6.7.2p2, for keywords from which the signs and _Complex have been taken.
static std::optional<TypeKind> kindNamedBy(llvm::ArrayRef<TokenKind> keywords) {
  using enum TokenKind;
  static const std::pair<std::vector<TokenKind>, TypeKind> Combinations[] = {
      {{Int}, TypeKind::Int},
      {{Char}, TypeKind::Char},
      {{Void}, TypeKind::Void},
      {{Double}, TypeKind::Double},
      {{Float}, TypeKind::Float},
      {{}, TypeKind::Int},
      {{Long}, TypeKind::Long},
      {{Long, Int}, TypeKind::Long},
      {{Long, Long}, TypeKind::LongLong},
      {{Long, Long, Int}, TypeKind::LongLong},
      {{Short}, TypeKind::Short},
      {{Short, Int}, TypeKind::Short},
      {{Long, Double}, TypeKind::LongDouble},
      {{Bool}, TypeKind::Bool},
      {{Int128}, TypeKind::Int128},
      {{Float128}, TypeKind::Float128}};
  for (const auto &[words, kind] : Combinations)
    if (std::ranges::is_permutation(words, keywords))
      return kind;
  return std::nullopt;
}

QualType combineKeywords(Sema &sema, llvm::ArrayRef<TokenKind> keywords, SourceRange range) {
  llvm::SmallVector<TokenKind> rest(keywords);
  auto take = [&](TokenKind keyword) {
    auto found = llvm::find(rest, keyword);
    return found != rest.end() && (rest.erase(found), true);
  };
  bool isComplex = take(TokenKind::Complex), isUnsigned = take(TokenKind::Unsigned);
  bool hasSign = isUnsigned || take(TokenKind::Signed);
  auto kind = isComplex && !hasSign && rest.empty() ? TypeKind::Double : kindNamedBy(rest);
  if (!kind || (hasSign && !basicType(*kind)->isSigned()))
    throw sema.error("type-keywords"_id, range, "these keywords do not make a type together");
  if (hasSign && kind == TypeKind::Char)
    kind = TypeKind::SignedChar;
  QualType type = basicType(TypeKind(int(*kind) + isUnsigned));
  if (isComplex && !type->isFloating())
    throw sema.error("complex-integer"_id, range,
                     "complex numbers are supported for floating types only, not for '{0}'", type);
  return isComplex ? complexOf(sema.arena, type) : type;
}

QualType implicitInt(Sema &sema, SourceRange range) {
  sema.toleratesOldStyle(
      "implicit-int"_id, range,
      "the type is missing here; since C99, 'int' is not assumed (old code needs -std=gnu89)");
  return basicType(TypeKind::Int);
}

QualType requireType(Sema &sema, const Declarator &declarator) {
  if (!declarator.type)
    throw sema.error("cannot-infer-type"_id, declarator.name.range,
                     "there is no initializer here to infer a type from");
  return declarator.type;
}

QualType typedefType(Sema &sema, Name name) {
  auto *alias = dyn_cast<TypedefDecl>(lookUp(sema, name));
  if (!alias)
    throw refuseDoubleMeaning(sema, name);
  QualType type = alias->type;
  type.alias = alias;
  return type;
}

QualType typeOfExpression(Sema &sema, Declarator &declarator, const Expr *operand) {
  if (operand->type->isVariablyModified() && hasSideEffects(*operand)) {
    VarDecl *effects = makeHiddenVariable(sema, "typeof", sizeType(), operand->range);
    effects->initializer =
        buildComma(sema, operand, makeInteger(sema, 0, sizeType(), operand->range), operand->range);
    declarator.lengths.push_back(effects);
  }
  return operand->type;
}

static void requireDepthWithinLimit(Sema &sema, const Declarator &declarator) {
  unsigned depth = 0;
  for (QualType type = declarator.type; type->isPointer() || type->isArray() || type->isFunction();
       type = type->isFunction() ? type.as<FunctionType>()->result : type->element())
    if (++depth == limits::TypeDepth)
      throw sema.error("type-too-deep"_id, declarator.name.range,
                       "this type has more than {0} levels of pointers, arrays and functions",
                       limits::TypeDepth);
}

void derivePointer(Sema &sema, Declarator &declarator, QualType qualifiers) {
  requireDepthWithinLimit(sema, declarator);
  declarator.type = qualified(sema, pointerTo(sema.arena, declarator.type), qualifiers);
}

static void setLength(Sema &sema, Declarator &declarator, ArrayType &array, const Expr *length) {
  length = toInteger(sema, length, "the length of an array");
  if (std::optional<llvm::APSInt> constant = evaluateInteger(*length)) {
    if (constant->isNegative())
      throw sema.error("negative-array-length"_id, length->range,
                       "an array cannot have {0} elements", *constant);
    array.length = constant->getLimitedValue();
    requireSizeWithinLimit(sema, *array.length, array.elementType->size(), length->range);
    return;
  }
  if (!sema.body && !sema.isInPrototype)
    throw sema.error("variable-length-outside-function"_id, length->range,
                     "outside a function, the length of an array must be known at compile time");
  llvm::StringRef name =
      declarator.name ? sema.arena.save(declarator.name.text + ".length") : "length";
  VarDecl *variable = makeHiddenVariable(sema, name, sizeType(), length->range);
  variable->initializer = convert(sema, length, sizeType());
  array.lengthVariable = variable;
  declarator.lengths.push_back(variable);
}

void deriveArray(Sema &sema, Declarator &declarator, const Expr *length, bool isUnspecified,
                 SourceRange range) {
  requireDepthWithinLimit(sema, declarator);
  requireComplete(sema, declarator.type, range, "an element of this array");
  auto *array = sema.arena.make<ArrayType>();
  array->elementType = declarator.type;
  if (length) {
    setLength(sema, declarator, *array, length);
  } else if (isUnspecified) {
    if (!sema.isInPrototype)
      throw sema.error("unspecified-length"_id, range, "'[*]' is allowed only in a prototype");
    array->lengthVariable = makeHiddenVariable(sema, "length", sizeType(), range);
    declarator.lengths.push_back(array->lengthVariable);
  }
  declarator.type = array;
}

/// C11 6.7.6.3p7 and p8.
static void adjustParameter(Sema &sema, Declarator &parameter) {
  if (auto *array = parameter.type.as<ArrayType>()) {
    // The pointer has no use for the length.
    if (const VarDecl *length = array->lengthVariable)
      if (!length->initializer || !hasSideEffects(*length->initializer))
        std::erase(parameter.lengths, length);
    parameter.type = array->elementType;
    derivePointer(sema, parameter, parameter.arrayQualifiers);
  } else if (parameter.type->isFunction()) {
    derivePointer(sema, parameter, {});
  }
}

void declareParameter(Sema &sema, Declarator &parameter) {
  if (parameter.storage != Storage::None && parameter.storage != Storage::Register)
    sema.error("storage-class-not-allowed"_id, parameter.name.range,
               "a parameter can have no storage class but 'register'");
  adjustParameter(sema, parameter);
  auto *variable = sema.make<VarDecl>(parameter.name.range, parameter.type);
  variable->name = parameter.name.text;
  variable->isParameter = true;
  if (parameter.name)
    bindNew(sema, variable);
  parameter.parameters = {variable};
}

void deriveFunction(Sema &sema, Declarator &declarator, llvm::ArrayRef<Declarator> parameters,
                    bool isVariadic) {
  requireDepthWithinLimit(sema, declarator);
  if (declarator.type->isArray() || declarator.type->isFunction())
    throw sema.error("result-type"_id, declarator.name.range,
                     "a function cannot return '{0}'; return a pointer instead", declarator.type);
  auto *function = sema.arena.make<FunctionType>();
  function->result = declarator.type.unqualified();
  function->isVariadic = isVariadic;
  function->hasPrototype = !parameters.empty() || isVariadic;
  if (parameters.size() == 1 && parameters[0].type->isVoid() && !parameters[0].name && !isVariadic)
    parameters = {};

  declarator.parameters.clear();
  declarator.parameterLengths.clear();
  declarator.noEscapeParameters.clear();
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    if (parameter.type->isVoid())
      throw sema.error("void-parameter"_id, parameter.name.range,
                       "a parameter cannot be 'void'; '(void)' alone means that there are none");
    function->parameters.push_back(parameter.type.unqualified());
    declarator.parameters.push_back(parameter.parameters.front());
    llvm::append_range(declarator.parameterLengths, parameter.lengths);
    if (parameter.attributes.isNoEscape)
      declarator.noEscapeParameters.push_back(index);
  }
  declarator.type = function;
}

static QualType withElement(Sema &sema, QualType array, QualType element) {
  auto *copy = sema.arena.make<ArrayType>(*array.as<ArrayType>());
  copy->elementType = element;
  QualType type = copy;
  if (array.alias && array.alias->alignment)
    type.alias = array.alias;
  return type;
}

QualType qualified(Sema &sema, QualType type, QualType qualifiers) {
  if (!qualifiers.isQualified() || type->isFunction())
    return type;
  if (type->isArray())
    return withElement(sema, type, qualified(sema, type->element(), qualifiers));
  type.isConst |= qualifiers.isConst;
  type.isVolatile |= qualifiers.isVolatile;
  type.isRestrict |= qualifiers.isRestrict;
  type.isAtomic |= qualifiers.isAtomic;
  return type;
}

QualType withoutQualifiers(Sema &sema, QualType type) {
  return type->isArray() ? withElement(sema, type, withoutQualifiers(sema, type->element()))
                         : type.unqualified();
}

QualType realPartOf(QualType type) { return type->isComplex() ? type->element() : type; }

QualType integerType(uint64_t size, bool isSigned) {
  using enum TypeKind;
  static constexpr TypeKind Signed[] = {SignedChar, Short, Int, Long, Int128};
  return basicType(TypeKind(int(Signed[llvm::Log2_64(size)]) + !isSigned));
}

void requireComplete(Sema &sema, QualType type, SourceRange range, const llvm::Twine &subject) {
  if (type->isComplete() && !type->isFunction())
    return;
  auto *record = type.as<RecordType>();
  if (record && sema.excusedNames.contains(record->tag))
    throw Reported{};
  const char *reason = type->isArray()                        ? "whose length is not known"
                       : type->isVoid() || type->isFunction() ? "which has no size"
                                                              : "which has not been defined";
  throw sema.error("incomplete-type"_id, range, "{0} has the type '{1}', {2}", subject, type,
                   reason);
}

void requireSizeWithinLimit(Sema &sema, uint64_t count, uint64_t elementSize, SourceRange range) {
  if (llvm::SaturatingMultiply(count, std::max<uint64_t>(elementSize, 1)) > limits::ObjectSize)
    throw sema.error("object-too-large"_id, range, "this is too large for any machine's memory");
}

} // namespace ompc
