// Expands complex arithmetic into real arithmetic.
#include "codegen/c/expressions/Expressions.h"

#include "codegen/c/Calls.h"

#include <cmath>

namespace ompc {
namespace {

/// A real operand has no imaginary part at all, which is not the same as a zero one: infinity
/// times zero would be NaN.
struct Parts {
  llvm::Value *real, *imaginary;
};

Parts split(llvm::IRBuilder<> &builder, RValue value, QualType type) {
  if (!type->isComplex())
    return {value, nullptr};
  return {builder.CreateExtractValue(value, 0, "real"),
          builder.CreateExtractValue(value, 1, "imaginary")};
}

Parts widen(Parts value) {
  return {value.real,
          value.imaginary ? value.imaginary : llvm::Constant::getNullValue(value.real->getType())};
}

class ComplexArithmetic {
public:
  ComplexArithmetic(FunctionEmitter &function, QualType type)
      : function(function), builder(function.builder), type(type), part(type->element()) {}

  RValue sum(BinaryOp op, Parts x, Parts y);
  RValue product(Parts x, Parts y);
  RValue quotient(Parts x, Parts y);
  llvm::Value *equality(BinaryOp op, Parts x, Parts y);

private:
  llvm::Value *apply(BinaryOp op, llvm::Value *a, llvm::Value *b) {
    return function.binary(op, a, part, b, part);
  }
  /// `a * b` plus or minus `c * d`.
  llvm::Value *products(llvm::Value *a, llvm::Value *b, BinaryOp op, llvm::Value *c,
                        llvm::Value *d) {
    llvm::Value *first = apply(BinaryOp::Multiply, a, b);
    return apply(op, first, apply(BinaryOp::Multiply, c, d));
  }
  RValue eachPart(BinaryOp op, Parts x, llvm::Value *operand);
  Parts plainProduct(Parts x, Parts y);
  RValue scaledQuotient(Parts x, Parts y);
  RValue unlessNotANumber(RValue plain, llvm::function_ref<RValue()> recover);
  RValue infiniteProduct(Parts x, Parts y, RValue plain);
  RValue extremeQuotient(Parts x, Parts y, RValue plain);
  llvm::Value *constant(double value, llvm::Value *like) const {
    return llvm::ConstantFP::get(like->getType(), value);
  }
  llvm::Value *hasPart(Parts z, llvm::FPClassTest kind) {
    llvm::Value *real = builder.createIsFPClass(z.real, kind);
    return builder.CreateOr(real, builder.createIsFPClass(z.imaginary, kind));
  }
  Parts direction(Parts z);
  RValue callSupport(llvm::StringRef operation, Parts x, Parts y);

  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  QualType type, part;
};

RValue ComplexArithmetic::sum(BinaryOp op, Parts x, Parts y) {
  llvm::Value *real = apply(op, x.real, y.real);
  if (!y.imaginary)
    return makeComplex(builder, real, x.imaginary);
  if (!x.imaginary)
    return makeComplex(builder, real,
                       op == BinaryOp::Add ? y.imaginary : negate(function, y.imaginary, part));
  return makeComplex(builder, real, apply(op, x.imaginary, y.imaginary));
}

RValue ComplexArithmetic::eachPart(BinaryOp op, Parts x, llvm::Value *operand) {
  llvm::Value *real = apply(op, x.real, operand);
  return makeComplex(builder, real, apply(op, x.imaginary, operand));
}

RValue ComplexArithmetic::callSupport(llvm::StringRef operation, Parts x, Parts y) {
  const char *mode = part->kind == TypeKind::Float        ? "sc3"
                     : part->kind == TypeKind::Double     ? "dc3"
                     : part->kind == TypeKind::LongDouble ? "xc3"
                                                          : "tc3";
  return emitSupportCall(
      function, ("__" + operation + mode).str(), type,
      {{x.real, part}, {x.imaginary, part}, {y.real, part}, {y.imaginary, part}});
}

/// A result of two NaNs may have come from infinities, and then has a value (C11 G.5.1).
RValue ComplexArithmetic::unlessNotANumber(RValue plain, llvm::function_ref<RValue()> recover) {
  if (function.module.options.fastMath)
    return plain;
  const auto [real, imaginary] = split(builder, plain, type);
  llvm::Value *isLost = builder.CreateFCmpUNO(real, real);
  isLost = builder.CreateAnd(isLost, builder.CreateFCmpUNO(imaginary, imaginary), "is.nan");
  llvm::BasicBlock *plainBlock = builder.GetInsertBlock(), *recoveredBlock = nullptr;
  RValue recovered = nullptr;
  function.emitIf(isLost, "recover", [&] {
    recovered = recover();
    recoveredBlock = builder.GetInsertBlock();
  });
  llvm::PHINode *result = builder.CreatePHI(plain->getType(), 2, "result");
  result->addIncoming(plain, plainBlock);
  result->addIncoming(recovered, recoveredBlock);
  return result;
}

/// An infinity becomes a number of its direction, with parts of 1 or 0. A NaN becomes a zero.
Parts ComplexArithmetic::direction(Parts z) {
  llvm::Value *isInfinity = hasPart(z, llvm::fcInf);
  const auto each = [&](llvm::Value *value) {
    llvm::Value *unit =
        builder.CreateUIToFP(builder.createIsFPClass(value, llvm::fcInf), value->getType());
    llvm::Value *isReplaced = builder.CreateOr(isInfinity, builder.CreateFCmpUNO(value, value));
    return builder.CreateSelect(isReplaced, builder.CreateCopySign(unit, value), value);
  };
  return {each(z.real), each(z.imaginary)};
}

Parts ComplexArithmetic::plainProduct(Parts x, Parts y) {
  return {products(x.real, y.real, BinaryOp::Subtract, x.imaginary, y.imaginary),
          products(x.real, y.imaginary, BinaryOp::Add, x.imaginary, y.real)};
}

RValue ComplexArithmetic::infiniteProduct(Parts x, Parts y, RValue plain) {
  const Parts first = direction(x), turned = plainProduct(first, direction(y));
  llvm::Value *isInfinite = builder.getFalse();
  for (const Parts z : {x, y, turned})
    isInfinite = builder.CreateOr(isInfinite, hasPart(z, llvm::fcInf));
  return builder.CreateSelect(
      isInfinite, eachPart(BinaryOp::Multiply, turned, constant(INFINITY, x.real)), plain);
}

RValue ComplexArithmetic::product(Parts x, Parts y) {
  if (!x.imaginary)
    std::swap(x, y);
  if (!y.imaginary)
    return eachPart(BinaryOp::Multiply, x, y.real);
  const auto [real, imaginary] = plainProduct(x, y);
  RValue plain = makeComplex(builder, real, imaginary);
  return unlessNotANumber(plain, [&] {
    return function.module.target.isDevice() ? infiniteProduct(x, y, plain)
                                             : callSupport("mul", x, y);
  });
}

/// Smith's method: dividing through by the divisor's larger part keeps the squares from
/// overflowing. Where that is the imaginary one, both operands are first multiplied by -i.
RValue ComplexArithmetic::scaledQuotient(Parts x, Parts y) {
  auto magnitude = [&](llvm::Value *value) {
    return builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value, {}, "magnitude");
  };
  llvm::Value *realSize = magnitude(y.real);
  llvm::Value *turn = builder.CreateFCmpOLT(realSize, magnitude(y.imaginary), "turn");
  for (Parts *z : {&x, &y})
    *z = {builder.CreateSelect(turn, z->imaginary, z->real, "real"),
          builder.CreateSelect(turn, negate(function, z->real, part), z->imaginary, "imaginary")};

  // The sums below must not overflow either.
  llvm::APFloat half = llvm::APFloat::getLargest(x.real->getType()->getFltSemantics());
  half = scalbn(half, -1, llvm::APFloat::rmTowardZero);
  llvm::Value *isHuge = builder.getFalse();
  for (llvm::Value *value : {x.real, x.imaginary, y.real})
    isHuge = builder.CreateOr(
        isHuge,
        builder.CreateFCmpOGT(magnitude(value), llvm::ConstantFP::get(value->getType(), half)));
  llvm::Value *scale = builder.CreateSelect(isHuge, constant(0.5, x.real), constant(1, x.real));
  for (Parts *z : {&x, &y})
    *z = split(builder, eachPart(BinaryOp::Multiply, *z, scale), type);

  llvm::Value *ratio = apply(BinaryOp::Divide, y.imaginary, y.real);
  auto withRatio = [&](llvm::Value *a, BinaryOp op, llvm::Value *b) {
    return apply(op, a, apply(BinaryOp::Multiply, b, ratio));
  };
  Parts dividend{withRatio(x.real, BinaryOp::Add, x.imaginary),
                 withRatio(x.imaginary, BinaryOp::Subtract, x.real)};
  return eachPart(BinaryOp::Divide, dividend, withRatio(y.real, BinaryOp::Add, y.imaginary));
}

/// A number over zero and an infinity over a number are infinite, and a number over an infinity is
/// zero.
RValue ComplexArithmetic::extremeQuotient(Parts x, Parts y, RValue plain) {
  llvm::Value *infinity = constant(INFINITY, x.real);
  const Parts dividend = direction(x), divisor = direction(y);
  const Parts turned =
      plainProduct(dividend, {divisor.real, negate(function, divisor.imaginary, part)});
  const auto choose = [&](Parts infinite, Parts finite, llvm::Value *size) {
    llvm::Value *applies = hasPart(infinite, llvm::fcInf);
    applies = builder.CreateAnd(applies, builder.CreateNot(hasPart(finite, ~llvm::fcFinite)));
    plain = builder.CreateSelect(applies, eachPart(BinaryOp::Multiply, turned, size), plain);
  };
  choose(x, y, infinity);
  choose(y, x, constant(0, x.real));
  RValue overZero = eachPart(BinaryOp::Multiply, x, builder.CreateCopySign(infinity, y.real));
  return builder.CreateSelect(hasPart(y, ~llvm::fcZero), plain, overZero);
}

RValue ComplexArithmetic::quotient(Parts x, Parts y) {
  if (!y.imaginary)
    return eachPart(BinaryOp::Divide, x, y.real);
  x = widen(x);
  // The host's results are those of gcc's support library, to the last bit.
  if (!function.module.target.isDevice() && !function.module.options.fastMath)
    return callSupport("div", x, y);
  RValue plain = scaledQuotient(x, y);
  return unlessNotANumber(plain, [&] { return extremeQuotient(x, y, plain); });
}

llvm::Value *ComplexArithmetic::equality(BinaryOp op, Parts x, Parts y) {
  llvm::Value *real = apply(op, x.real, y.real);
  llvm::Value *imaginary = apply(op, widen(x).imaginary, widen(y).imaginary);
  return op == BinaryOp::Equal ? builder.CreateAnd(real, imaginary, "equal")
                               : builder.CreateOr(real, imaginary, "unequal");
}

} // namespace

RValue makeComplex(llvm::IRBuilder<> &builder, llvm::Value *real, llvm::Value *imaginary) {
  llvm::Value *pair =
      llvm::PoisonValue::get(llvm::StructType::get(real->getType(), real->getType()));
  pair = builder.CreateInsertValue(pair, real, 0, "complex");
  return builder.CreateInsertValue(pair, imaginary, 1, "complex");
}

RValue conjugate(FunctionEmitter &function, RValue value, QualType type) {
  llvm::Value *imaginary = function.builder.CreateExtractValue(value, 1, "imaginary");
  return function.builder.CreateInsertValue(value, negate(function, imaginary, type->element()), 1,
                                            "conjugate");
}

RValue convertComplex(FunctionEmitter &function, RValue value, QualType from, QualType to) {
  llvm::IRBuilder<> &builder = function.builder;
  if (value->getType() == function.module.valueType(to))
    return value;
  if (to->isBool())
    return function.binary(BinaryOp::NotEqual, value, from,
                           llvm::Constant::getNullValue(value->getType()), from);

  Parts parts = split(builder, value, from);
  QualType fromPart = from->isComplex() ? from->element() : from;
  if (!to->isComplex())
    return function.convert(parts.real, fromPart, to);
  parts.real = function.convert(parts.real, fromPart, to->element());
  if (parts.imaginary)
    parts.imaginary = function.convert(parts.imaginary, fromPart, to->element());
  return makeComplex(builder, parts.real, widen(parts).imaginary);
}

RValue complexOperation(FunctionEmitter &function, BinaryOp op, RValue left, QualType leftType,
                        RValue right, QualType rightType) {
  ComplexArithmetic arithmetic(function, leftType->isComplex() ? leftType : rightType);
  Parts x = split(function.builder, left, leftType), y = split(function.builder, right, rightType);
  if (isComparison(op))
    return arithmetic.equality(op, x, y);
  if (op == BinaryOp::Multiply)
    return arithmetic.product(x, y);
  return op == BinaryOp::Divide ? arithmetic.quotient(x, y) : arithmetic.sum(op, x, y);
}

} // namespace ompc
