// Checks the arguments of builtins, family by family.
#include "frontend/sema/expressions/Calls.h"

#include "frontend/ast/Constant.h"
#include "frontend/sema/Declarations.h"
#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/expressions/BuiltinCall.h"

namespace ompc {
namespace {

using enum TypeKind;
using llvm::StringRef;

/// Each family's method returns null if the builtin is not one of its own.
class PlainCall : public BuiltinCall {
public:
  using BuiltinCall::BuiltinCall;

  const Expr *variadic();
  const Expr *control();
  const Expr *hint();
  const Expr *bits();
  const Expr *overflow();
  const Expr *floatingConstant();
  const Expr *classification();
  const Expr *floatingPair();
  const Expr *library();

  const Expr *vaList(size_t index);

private:
  const Expr *constantOr(size_t index, int64_t otherwise);
  const Expr *floating(size_t index);
  QualType anyPointer() {
    QualType anything = basicType(Void);
    anything.isConst = anything.isVolatile = true;
    return pointerTo(sema.arena, anything);
  }
};

const Expr *PlainCall::vaList(size_t index) {
  const Expr *list = toValue(sema, arguments[index]);
  if (!list->type->isPointer() || list->type->element().type != sema.vaList->element().type)
    throw refuse(index, "a 'va_list'");
  return list;
}

const Expr *PlainCall::constantOr(size_t index, int64_t otherwise) {
  if (index < arguments.size())
    otherwise = toIntegerConstant(sema, arguments[index], "this argument").getLimitedValue();
  return makeInteger(sema, otherwise, basicType(Int), range);
}

const Expr *PlainCall::floating(size_t index) {
  if (!arguments[index]->type->isFloating())
    throw refuse(index, "a floating-point number");
  return toValue(sema, arguments[index]);
}

const Expr *PlainCall::variadic() {
  if (word == "va_start") {
    expect(1, 2);
    if (!sema.body || !sema.body->function.signature().isVariadic)
      throw sema.error("va-start-without-ellipsis"_id, range,
                       "'va_start' is allowed only in a function whose parameters end in '...'");
    return make(Builtin::VaStart, basicType(Void), {vaList(0)});
  }
  if (word == "va_end") {
    expect(1);
    return make(Builtin::VaEnd, basicType(Void), {vaList(0)});
  }
  if (word != "va_copy")
    return nullptr;
  expect(2);
  return make(Builtin::VaCopy, basicType(Void), {vaList(0), vaList(1)});
}

const Expr *PlainCall::control() {
  if (word == "alloca") {
    expect(1);
    return make(Builtin::Alloca, pointerTo(sema.arena, basicType(Void)), {as(0, sizeType())});
  }
  if (word != "unreachable" && word != "trap")
    return nullptr;
  expect(0);
  return make(word == "trap" ? Builtin::Trap : Builtin::Unreachable, basicType(Void), {});
}

const Expr *PlainCall::hint() {
  if (word == "expect" || word == "expect_with_probability") {
    expect(word == "expect" ? 2 : 3);
    return make(Builtin::Expect, basicType(Long), {as(0, Long), as(1, Long)});
  }
  if (word == "prefetch") {
    expect(1, 3);
    return make(Builtin::Prefetch, basicType(Void),
                {as(0, anyPointer()), constantOr(1, 0), constantOr(2, 3)});
  }
  if (word == "assume_aligned") {
    expect(2, 3);
    return convert(sema, as(0, anyPointer()), pointerTo(sema.arena, basicType(Void)));
  }
  if (word == "assume") {
    expect(1);
    return convert(sema, makeInteger(sema, 0, basicType(Int), range), basicType(Void));
  }
  if (word == "constant_p") {
    expect(1);
    const Expr *value = toValue(sema, arguments[0]);
    bool isConstant =
        isa<StringExpr>(arguments[0]) || (value->type->isArithmetic() && evaluate(*value));
    return makeInteger(sema, isConstant, basicType(Int), range);
  }
  if (word != "object_size" && word != "dynamic_object_size")
    return nullptr;
  // "Unknown" is always a right answer: the largest size for an upper bound, 0 for a lower one.
  expect(2);
  return makeInteger(sema, cast<IntegerExpr>(constantOr(1, 0))->value < 2 ? -1 : 0, sizeType(),
                     range);
}

const Expr *PlainCall::bits() {
  StringRef stem = word;
  if (unsigned width; stem.consume_front("bswap") && !stem.getAsInteger(10, width) &&
                      llvm::is_contained({16U, 32U, 64U, 128U}, width)) {
    expect(1);
    QualType type = integerType(width / 8, false);
    return make(Builtin::ByteSwap, type, {as(0, type)});
  }
  bool isLong = stem.consume_back("ll") || stem.consume_back("l");
  auto builtin = Lookup<Builtin>(stem)
                     .Case("clz", Builtin::CountLeadingZeros)
                     .Case("ctz", Builtin::CountTrailingZeros)
                     .Case("popcount", Builtin::PopulationCount)
                     .Case("parity", Builtin::Parity)
                     .Case("ffs", Builtin::FindFirstSet)
                     .Default(std::nullopt);
  if (!builtin)
    return nullptr;
  expect(1);
  return make(*builtin, basicType(Int), {as(0, isLong ? UnsignedLong : UnsignedInt)});
}

/// `add_overflow` takes any integers; `saddl_overflow` and its kin name their type.
const Expr *PlainCall::overflow() {
  StringRef stem = word;
  if (!stem.consume_back("_overflow") || stem.size() < 3)
    return nullptr;
  QualType named;
  if (stem.size() > 3 && (stem[0] == 's' || stem[0] == 'u') &&
      llvm::is_contained({"", "l", "ll"}, stem.substr(4))) {
    named = integerType(stem.size() > 4 ? 8 : 4, stem[0] == 's');
    stem = stem.substr(1, 3);
  }
  auto builtin = Lookup<Builtin>(stem)
                     .Case("add", Builtin::AddOverflow)
                     .Case("sub", Builtin::SubtractOverflow)
                     .Case("mul", Builtin::MultiplyOverflow)
                     .Default(std::nullopt);
  if (!builtin)
    return nullptr;
  expect(3);
  auto operand = [&](size_t index) {
    return named ? as(index, named) : toInteger(sema, arguments[index], "this argument");
  };
  const Expr *result = pointee(2);
  const QualType type = result->type;
  if (!type->isInteger() || !type->isComplete() || type->isBool() || type.isConst)
    throw refuse(2, "a pointer to an integer");
  return make(*builtin, basicType(Bool), {operand(0), operand(1), result});
}

const Expr *PlainCall::floatingConstant() {
  for (auto [suffix, kind] :
       {std::pair{"", Double}, {"f", Float}, {"l", LongDouble}, {"f128", Float128}}) {
    QualType type = basicType(kind);
    StringRef stem = word;
    if (!stem.consume_back(suffix))
      continue;
    if (stem == "inf" || stem == "huge_val") {
      expect(0);
      return makeFloating(sema, llvm::APFloat::getInf(type->floatSemantics()), type, range);
    }
    if (stem == "nan" || stem == "nans") {
      expect(1);
      auto *text = dyn_cast<StringExpr>(arguments[0]);
      llvm::APInt payload;
      if (!text || (text->bytes[0] && StringRef(text->bytes.c_str()).getAsInteger(0, payload)))
        throw refuse(0, "a string literal that is empty or holds a number");
      auto *node = sema.make<FloatingExpr>(range, type);
      node->value = (stem == "nan" ? llvm::APFloat::getQNaN : llvm::APFloat::getSNaN)(
          type->floatSemantics(), false, &payload);
      return node;
    }
  }
  return nullptr;
}

const Expr *PlainCall::classification() {
  if (word == "fpclassify") {
    expect(6);
    return make(Builtin::FpClassify, basicType(Int),
                {as(0, Int), as(1, Int), as(2, Int), as(3, Int), as(4, Int), floating(5)});
  }
  auto builtin = Lookup<Builtin>(word)
                     .Cases({"isnan", "isnanf", "isnanl"}, Builtin::IsNan)
                     .Cases({"isinf", "isinff", "isinfl"}, Builtin::IsInf)
                     .Case("isinf_sign", Builtin::IsInfSign)
                     .Case("isfinite", Builtin::IsFinite)
                     .Case("isnormal", Builtin::IsNormal)
                     .Cases({"signbit", "signbitf", "signbitl"}, Builtin::SignBit)
                     .Default(std::nullopt);
  if (!builtin)
    return nullptr;
  expect(1);
  return make(*builtin, basicType(Int), {floating(0)});
}

const Expr *PlainCall::floatingPair() {
  auto builtin = Lookup<Builtin>(word)
                     .Case("isgreater", Builtin::IsGreater)
                     .Case("isgreaterequal", Builtin::IsGreaterEqual)
                     .Case("isless", Builtin::IsLess)
                     .Case("islessequal", Builtin::IsLessEqual)
                     .Case("islessgreater", Builtin::IsLessGreater)
                     .Case("isunordered", Builtin::IsUnordered)
                     .Case("complex", Builtin::MakeComplex)
                     .Default(std::nullopt);
  if (!builtin)
    return nullptr;
  expect(2);
  // One floating operand is enough: the other is converted to it.
  QualType type = floating(arguments[0]->type->isFloating() ? 0 : 1)->type;
  if (arguments[1]->type->isFloating())
    type = commonType(sema, type, arguments[1]->type);
  QualType result = builtin == Builtin::MakeComplex ? complexOf(sema.arena, type) : basicType(Int);
  return make(*builtin, result, {as(0, type), as(1, type)});
}

const Expr *PlainCall::library() {
  QualType type = libraryFunctionType(sema, word);
  if (!type && !isa_and_present<FunctionDecl>(sema.symbols.lookup(word)))
    return nullptr;
  const FunctionDecl *function = declareImplicitly(sema, {word, name.range}, type);
  return buildCall(sema, makeName(sema, function, name.range), arguments, range);
}

} // namespace

bool isBuiltinName(llvm::StringRef name) {
  return name.starts_with("__builtin_") || name.starts_with("__sync_") ||
         name.starts_with("__atomic_");
}

const Expr *buildBuiltinCall(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                             SourceRange range) {
  if (const Expr *atomic = buildAtomicBuiltin(sema, name, arguments, range))
    return atomic;
  PlainCall call(sema, name, arguments, range);
  for (auto family : {&PlainCall::variadic, &PlainCall::control, &PlainCall::hint, &PlainCall::bits,
                      &PlainCall::overflow, &PlainCall::floatingConstant,
                      &PlainCall::classification, &PlainCall::floatingPair, &PlainCall::library})
    if (const Expr *result = (call.*family)())
      return result;
  throw sema.error("unsupported-builtin"_id, name.range, "the builtin '{0}' is not supported",
                   name.text);
}

const Expr *buildVaArg(Sema &sema, const Expr *list, const Declarator &type, SourceRange range) {
  QualType wanted = type.type.unqualified(), passed = promotedArgumentType(wanted);
  requireComplete(sema, wanted, type.name.range, "this argument");
  if (wanted->isArray())
    passed = pointerTo(sema.arena, wanted->element());
  if (!areCompatible(wanted, passed))
    throw sema.error("va-arg-type"_id, type.name.range,
                     "'{0}' is passed through '...' as '{1}'; ask 'va_arg' for that", wanted,
                     passed);
  PlainCall call(sema, {"va_arg", range}, list, range);
  return afterLengths(sema, type, call.make(Builtin::VaArg, wanted, {call.vaList(0)}));
}

const Expr *objectAtZero(Sema &sema, QualType type, SourceRange range) {
  const Expr *zero = makeInteger(sema, 0, sizeType(), range);
  return buildUnary(sema, UnaryOp::Dereference, convert(sema, zero, pointerTo(sema.arena, type)),
                    range);
}

/// Spelt as a sum, since an address that is computed from null is undefined at run time.
static const Expr *offsetOf(Sema &sema, const Expr *part, SourceRange range) {
  auto number = [&](uint64_t value) { return makeInteger(sema, value, sizeType(), range); };
  if (auto *member = dyn_cast<MemberExpr>(part); member && !member->field->bitWidth)
    return buildBinary(sema, BinaryOp::Add, offsetOf(sema, member->record, range),
                       number(member->field->offset), range);
  if (auto *element = dyn_cast<SubscriptExpr>(part);
      element && element->base->written()->type->isArray()) {
    const Expr *bytes =
        buildBinary(sema, BinaryOp::Multiply, element->index, number(part->type->size()), range);
    return buildBinary(sema, BinaryOp::Add, offsetOf(sema, element->base->written(), range), bytes,
                       range);
  }
  if (auto *object = dyn_cast<UnaryExpr>(part);
      object && isa<IntegerExpr>(object->operand->written()))
    return number(0);
  throw sema.error("no-offset"_id, range,
                   "'offsetof' needs a member that lies in the struct itself and is no bit-field");
}

const Expr *buildOffsetOf(Sema &sema, const Expr *member, SourceRange range) {
  const Expr *offset = offsetOf(sema, member, range);
  std::optional<llvm::APSInt> value = evaluateInteger(*offset);
  return value ? makeInteger(sema, value->getZExtValue(), sizeType(), range) : offset;
}

} // namespace ompc
