// Maps GNU's builtins onto LLVM's intrinsics.
#include "codegen/c/expressions/Expressions.h"

#include "codegen/c/Calls.h"

namespace ompc {
namespace {

namespace Intrinsic = llvm::Intrinsic;

class BuiltinEmitter {
public:
  BuiltinEmitter(FunctionEmitter &function, const BuiltinExpr &expr)
      : function(function), builder(function.builder), expr(expr) {
    for (const Expr *argument : expr.arguments)
      if (!argument->isLValue)
        arguments.push_back(function.value(*argument));
  }

  RValue emit();

private:
  /// These three give an integer of any width, which `emit` widens to the builtin's type.
  llvm::Value *countBits();
  llvm::Value *checkedArithmetic(Intrinsic::ID withSign, Intrinsic::ID withoutSign);
  llvm::Value *testFloating();

  llvm::Value *isOfClass(llvm::FPClassTest classes) {
    return builder.createIsFPClass(arguments.back(), classes);
  }
  llvm::Value *classify();
  llvm::Value *asResult(llvm::Value *integer) {
    return builder.CreateZExtOrTrunc(integer, function.module.valueType(expr.type), "result");
  }

  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  const BuiltinExpr &expr;
  llvm::SmallVector<RValue> arguments;
};

llvm::Value *BuiltinEmitter::countBits() {
  llvm::Value *bits = arguments[0];
  // GNU leaves the count for zero undefined. The width is what programs hope for.
  auto zeros = [&](Intrinsic::ID id) {
    return builder.CreateBinaryIntrinsic(id, bits, builder.getFalse(), {}, "zeros");
  };
  auto ones = [&] { return builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits, {}, "ones"); };
  switch (expr.builtin) {
  case Builtin::CountLeadingZeros:
    return zeros(Intrinsic::ctlz);
  case Builtin::CountTrailingZeros:
    return zeros(Intrinsic::cttz);
  case Builtin::PopulationCount:
    return ones();
  case Builtin::Parity:
    return builder.CreateAnd(ones(), 1, "parity");
  default:
    llvm::Value *first = builder.CreateAdd(zeros(Intrinsic::cttz),
                                           llvm::ConstantInt::get(bits->getType(), 1), "first");
    return builder.CreateSelect(builder.CreateIsNull(bits, "none"), bits, first, "first");
  }
}

/// Computes in a type that holds every value of the operands and of the result.
llvm::Value *BuiltinEmitter::checkedArithmetic(Intrinsic::ID withSign, Intrinsic::ID withoutSign) {
  const LValue result = function.place(*expr.arguments[2]);
  QualType types[] = {expr.arguments[0]->type, expr.arguments[1]->type, result.type};
  bool isSigned = llvm::any_of(types, [](QualType type) { return type->isSigned(); });
  unsigned width = 0;
  for (QualType type : types)
    width = std::max<unsigned>(width, 8 * type->size() + (isSigned && !type->isSigned()));
  auto widen = [&](llvm::Value *value, QualType type) {
    return builder.CreateIntCast(value, builder.getIntNTy(width), type->isSigned(), "wide");
  };

  llvm::Value *left = widen(arguments[0], types[0]), *right = widen(arguments[1], types[1]);
  llvm::Value *checked =
      builder.CreateBinaryIntrinsic(isSigned ? withSign : withoutSign, left, right, {}, "checked");
  llvm::Value *exact = builder.CreateExtractValue(checked, 0, "exact");
  llvm::Value *stored = builder.CreateTrunc(exact, function.module.valueType(types[2]), "stored");
  function.store(result, stored);
  llvm::Value *isCut = builder.CreateICmpNE(widen(stored, types[2]), exact, "is.cut");
  return builder.CreateOr(builder.CreateExtractValue(checked, 1, "overflow"), isCut, "overflow");
}

llvm::Value *BuiltinEmitter::testFloating() {
  llvm::Value *x = arguments.front(), *y = arguments.back();
  switch (expr.builtin) {
  case Builtin::IsNan:
    return isOfClass(llvm::fcNan);
  case Builtin::IsInf:
    return isOfClass(llvm::fcInf);
  case Builtin::IsInfSign: {
    llvm::Value *positive = asResult(isOfClass(llvm::fcPosInf));
    return builder.CreateSub(positive, asResult(isOfClass(llvm::fcNegInf)), "sign");
  }
  case Builtin::IsFinite:
    return isOfClass(llvm::fcFinite);
  case Builtin::IsNormal:
    return isOfClass(llvm::fcNormal);
  case Builtin::SignBit:
    return builder.CreateIsNeg(
        builder.CreateBitCast(x, builder.getIntNTy(x->getType()->getScalarSizeInBits()), "bits"),
        "sign");
  case Builtin::IsGreater:
    return builder.CreateFCmpOGT(x, y, "greater");
  case Builtin::IsGreaterEqual:
    return builder.CreateFCmpOGE(x, y, "at.least");
  case Builtin::IsLess:
    return builder.CreateFCmpOLT(x, y, "less");
  case Builtin::IsLessEqual:
    return builder.CreateFCmpOLE(x, y, "at.most");
  case Builtin::IsLessGreater:
    return builder.CreateFCmpONE(x, y, "unequal");
  default:
    return builder.CreateFCmpUNO(x, y, "unordered");
  }
}

/// The arguments are the answers for each class, the last of them for zero, and then the number.
llvm::Value *BuiltinEmitter::classify() {
  llvm::FPClassTest classes[] = {llvm::fcNan, llvm::fcInf, llvm::fcNormal, llvm::fcSubnormal};
  llvm::Value *result = arguments[std::size(classes)];
  for (auto [tested, answer] : llvm::zip_first(classes, arguments))
    result = builder.CreateSelect(isOfClass(tested), answer, result, "class");
  return result;
}

RValue BuiltinEmitter::emit() {
  const ModuleEmitter &module = function.module;
  switch (expr.builtin) {
  case Builtin::VaStart:
    emitVaStart(function, arguments[0]);
    return nullptr;
  case Builtin::VaArg:
    return emitVaArg(function, arguments[0], expr.type);
  case Builtin::VaCopy:
    emitVaCopy(function, arguments[0], arguments[1]);
    return nullptr;
  case Builtin::VaEnd:
    return nullptr;
  case Builtin::Alloca:
    return function.allocateBytes(arguments[0], llvm::Align(16), "alloca");
  case Builtin::Expect:
    if (module.options.optimization == 0 || isa<llvm::Constant>(arguments[0]))
      return arguments[0];
    return builder.CreateBinaryIntrinsic(Intrinsic::expect, arguments[0], arguments[1], {},
                                         "expected");
  case Builtin::Trap:
    builder.CreateIntrinsic(Intrinsic::trap, {});
    [[fallthrough]];
  case Builtin::Unreachable:
    builder.CreateUnreachable();
    function.enterDeadCode();
    return nullptr;
  case Builtin::Prefetch:
    // The last operand chooses the data cache.
    if (!module.target.isDevice())
      builder.CreateIntrinsic(Intrinsic::prefetch, {builder.getPtrTy()},
                              {arguments[0], builder.CreateAnd(arguments[1], 1),
                               builder.CreateAnd(arguments[2], 3), builder.getInt32(1)});
    return nullptr;
  case Builtin::CountLeadingZeros:
  case Builtin::CountTrailingZeros:
  case Builtin::PopulationCount:
  case Builtin::Parity:
  case Builtin::FindFirstSet:
    return asResult(countBits());
  case Builtin::ByteSwap:
    return builder.CreateUnaryIntrinsic(Intrinsic::bswap, arguments[0], {}, "swapped");
  case Builtin::AddOverflow:
    return asResult(
        checkedArithmetic(Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow));
  case Builtin::SubtractOverflow:
    return asResult(
        checkedArithmetic(Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow));
  case Builtin::MultiplyOverflow:
    return asResult(
        checkedArithmetic(Intrinsic::smul_with_overflow, Intrinsic::umul_with_overflow));
  case Builtin::FpClassify:
    return classify();
  case Builtin::MakeComplex:
    return makeComplex(builder, arguments[0], arguments[1]);
  default:
    return asResult(testFloating());
  }
}

} // namespace

RValue emitBuiltin(FunctionEmitter &function, const BuiltinExpr &expr) {
  if (expr.builtin == Builtin::Atomic)
    return emitAtomicBuiltin(function, expr);
  return BuiltinEmitter(function, expr).emit();
}

} // namespace ompc
