// Computes on integers, real and complex numbers, and addresses, exactly as the program would.
#include "frontend/ast/ConstantArithmetic.h"

#include <cmath>

namespace ompc {

using llvm::APFloat, llvm::APSInt;
using Folded = std::optional<Constant>;
using enum BinaryOp;

static APSInt resized(const APSInt &value, QualType type) {
  return APSInt(value.extOrTrunc(type->size() * 8), !type->isSigned());
}

APSInt integerOfType(int64_t value, QualType type) { return resized(APSInt::get(value), type); }

static bool isAbsolute(const AddressConstant &address) {
  return std::holds_alternative<std::monostate>(address.base);
}

std::optional<bool> truthOf(const Constant &value) {
  if (auto *integer = std::get_if<APSInt>(&value))
    return !integer->isZero();
  if (auto *real = std::get_if<APFloat>(&value))
    return !real->isZero();
  if (auto *complex = std::get_if<ComplexConstant>(&value))
    return !complex->real.isZero() || !complex->imaginary.isZero();
  const auto &address = std::get<AddressConstant>(value);
  if (auto *symbol = std::get_if<const SymbolDecl *>(&address.base); symbol && (*symbol)->isWeak)
    return std::nullopt;
  return !isAbsolute(address) || address.offset != 0;
}

static APFloat rounded(APFloat value, const llvm::fltSemantics &semantics) {
  bool losesInformation;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInformation);
  return value;
}

static ComplexConstant toComplex(const Constant &value, const llvm::fltSemantics &semantics) {
  if (auto *complex = std::get_if<ComplexConstant>(&value))
    return {rounded(complex->real, semantics), rounded(complex->imaginary, semantics)};
  APFloat real(semantics);
  if (auto *integer = std::get_if<APSInt>(&value))
    real.convertFromAPInt(*integer, integer->isSigned(), APFloat::rmNearestTiesToEven);
  else
    real = rounded(std::get<APFloat>(value), semantics);
  return {real, APFloat::getZero(semantics)};
}

Folded convertConstant(const Constant &value, QualType type) {
  if (type->isBool()) {
    std::optional<bool> truth = truthOf(value);
    return truth ? Folded(integerOfType(*truth, type)) : std::nullopt;
  }
  if (auto *address = std::get_if<AddressConstant>(&value)) {
    if (type->isInteger() && isAbsolute(*address))
      return resized(APSInt::getUnsigned(address->offset), type);
    bool holdsAnAddress = type->isPointer() || (type->isInteger() && type->size() == 8);
    return holdsAnAddress ? Folded(value) : std::nullopt;
  }
  if (type->isComplex())
    return toComplex(value, type->floatSemantics());
  if (type->isFloating())
    return toComplex(value, type->floatSemantics()).real;
  if (auto *integer = std::get_if<APSInt>(&value)) {
    if (type->isPointer())
      return AddressConstant{{}, integer->extOrTrunc(64).getSExtValue()};
    return resized(*integer, type);
  }
  auto *complex = std::get_if<ComplexConstant>(&value);
  APSInt whole = integerOfType(0, type);
  bool isExact;
  (complex ? complex->real : std::get<APFloat>(value))
      .convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  return whole;
}

Folded foldUnary(UnaryOp op, const Constant &value, QualType type) {
  auto *integer = std::get_if<APSInt>(&value);
  auto *complex = std::get_if<ComplexConstant>(&value);
  if (op == UnaryOp::Not) {
    std::optional<bool> truth = truthOf(value);
    return truth ? Folded(integerOfType(!*truth, type)) : std::nullopt;
  }
  if (std::holds_alternative<AddressConstant>(value))
    return std::nullopt;
  switch (op) {
  case UnaryOp::Negate:
    if (complex)
      return ComplexConstant{-complex->real, -complex->imaginary};
    return integer ? Constant(-*integer) : Constant(-std::get<APFloat>(value));
  case UnaryOp::Complement:
    return complex ? Constant(ComplexConstant{complex->real, -complex->imaginary}) : ~*integer;
  case UnaryOp::Real:
    return complex ? complex->real : value;
  case UnaryOp::Imaginary:
    return complex ? complex->imaginary : convertConstant(APSInt::get(0), type);
  default:
    return value;
  }
}

template <class Number>
static Folded compare(BinaryOp op, const Number &left, const Number &right, QualType type) {
  switch (op) {
  case Less:
    return integerOfType(left < right, type);
  case Greater:
    return integerOfType(left > right, type);
  case LessEqual:
    return integerOfType(left <= right, type);
  case GreaterEqual:
    return integerOfType(left >= right, type);
  case Equal:
    return integerOfType(left == right, type);
  case NotEqual:
    return integerOfType(left != right, type);
  default:
    return std::nullopt;
  }
}

template <class Number>
static Folded foldReal(BinaryOp op, const Number &left, const Number &right, QualType type) {
  switch (op) {
  case Multiply:
    return left * right;
  case Divide:
    return left / right;
  case Add:
    return left + right;
  case Subtract:
    return left - right;
  default:
    return compare(op, left, right, type);
  }
}

static Folded foldIntegers(BinaryOp op, const APSInt &left, const APSInt &right, QualType type) {
  if ((op == Divide || op == Remainder) && right.isZero())
    return std::nullopt;
  switch (op) {
  case Remainder:
    return left % right;
  case ShiftLeft:
  case ShiftRight: {
    if (right.isNegative())
      return std::nullopt;
    unsigned count = right.getLimitedValue(left.getBitWidth());
    return op == ShiftLeft ? left << count : left >> count;
  }
  case BitAnd:
    return left & right;
  case BitXor:
    return left ^ right;
  case BitOr:
    return left | right;
  default:
    return foldReal(op, left, right, type);
  }
}

/// A real operand has no imaginary part, not a zero one, which would turn infinities into NaNs and
/// lose the signs of zeros (C11 G.5).
static Folded foldComplex(const BinaryExpr &expr, const Constant &left, const Constant &right) {
  const llvm::fltSemantics &semantics = expr.left->type->floatSemantics();
  bool isLeftReal = !expr.left->type->isComplex(), isRightReal = !expr.right->type->isComplex();
  auto [a, b] = toComplex(left, semantics);
  auto [c, d] = toComplex(right, semantics);
  switch (expr.op) {
  case Add:
    return ComplexConstant{a + c, isLeftReal ? d : isRightReal ? b : b + d};
  case Subtract:
    return ComplexConstant{a - c, isLeftReal ? -d : b - d};
  case Multiply:
    if (isLeftReal || isRightReal)
      return ComplexConstant{a * c, isLeftReal ? a * d : b * c};
    break;
  case Divide:
    if (isRightReal)
      return ComplexConstant{a / c, b / c};
    break;
  default:
    return integerOfType((a == c && b == d) == (expr.op == Equal), expr.type);
  }
  // In quadruple precision the products neither overflow nor cancel.
  for (APFloat *part : {&a, &b, &c, &d})
    *part = rounded(*part, APFloat::IEEEquad());
  APFloat norm = c * c + d * d;
  ComplexConstant result = expr.op == Multiply
                               ? ComplexConstant{a * c - b * d, a * d + b * c}
                               : ComplexConstant{(a * c + b * d) / norm, (b * c - a * d) / norm};
  // The program itself knows how to recover an infinity from these.
  if (result.real.isNaN() && result.imaginary.isNaN())
    return std::nullopt;
  return toComplex(result, semantics);
}

/// The left operand is a pointer, or one that was cast to an integer.
static Folded foldAddress(const BinaryExpr &expr, const AddressConstant &left,
                          const Constant &right) {
  QualType type = expr.left->type;
  if (type->isPointer() && type->element()->isVariableLength())
    return std::nullopt;
  int64_t step = type->isPointer() ? type->element()->size() : 1;
  if (auto *count = std::get_if<APSInt>(&right)) {
    if (expr.op != Add && expr.op != Subtract)
      return std::nullopt;
    uint64_t bytes = count->getZExtValue() * step;
    return AddressConstant{left.base, int64_t(left.offset + (expr.op == Add ? bytes : -bytes))};
  }
  const auto &other = std::get<AddressConstant>(right);
  if (left.base == other.base && expr.op == Subtract && step != 0)
    return integerOfType(int64_t(uint64_t(left.offset) - other.offset) / step, expr.type);
  if (left.base == other.base)
    return compare<uint64_t>(expr.op, left.offset, other.offset, expr.type);
  std::optional<bool> isLeftSet = truthOf(left), isRightSet = truthOf(other);
  if ((expr.op == Equal || expr.op == NotEqual) && isLeftSet && isRightSet &&
      isLeftSet != isRightSet)
    return integerOfType(expr.op == NotEqual, expr.type);
  return std::nullopt;
}

Folded foldBinary(const BinaryExpr &expr, const Constant &left, const Constant &right) {
  if (auto *address = std::get_if<AddressConstant>(&left))
    return foldAddress(expr, *address, right);
  if (auto *address = std::get_if<AddressConstant>(&right))
    return expr.op == Add ? foldAddress(expr, *address, left) : std::nullopt;
  if (expr.left->type->isComplex() || expr.right->type->isComplex())
    return foldComplex(expr, left, right);
  if (auto *real = std::get_if<APFloat>(&left))
    return foldReal(expr.op, *real, std::get<APFloat>(right), expr.type);
  return foldIntegers(expr.op, std::get<APSInt>(left), std::get<APSInt>(right), expr.type);
}

Folded foldBuiltin(Builtin builtin, llvm::ArrayRef<Constant> arguments, QualType type) {
  auto bits = [&] { return std::get<APSInt>(arguments[0]); };
  auto real = [&](unsigned index = 0) { return std::get<APFloat>(arguments[index]); };
  switch (builtin) {
  case Builtin::Expect:
    return arguments[0];
  case Builtin::CountLeadingZeros:
    return integerOfType(bits().countl_zero(), type);
  case Builtin::CountTrailingZeros:
    return integerOfType(bits().countr_zero(), type);
  case Builtin::PopulationCount:
    return integerOfType(bits().popcount(), type);
  case Builtin::Parity:
    return integerOfType(bits().popcount() % 2, type);
  case Builtin::FindFirstSet:
    return integerOfType(bits().isZero() ? 0 : bits().countr_zero() + 1, type);
  case Builtin::ByteSwap:
    return APSInt(bits().byteSwap());
  case Builtin::IsNan:
    return integerOfType(real().isNaN(), type);
  case Builtin::IsInf:
    return integerOfType(real().isInfinity(), type);
  case Builtin::IsFinite:
    return integerOfType(real().isFinite(), type);
  case Builtin::MakeComplex:
    return ComplexConstant{real(0), real(1)};
  default:
    return std::nullopt;
  }
}

Folded foldMathCall(llvm::StringRef name, llvm::ArrayRef<double> arguments, QualType type) {
  static constexpr std::pair<llvm::StringRef, double (*)(double)> OfOneArgument[] = {
      {"acos", acos}, {"asin", asin}, {"atan", atan},   {"ceil", ceil}, {"cos", cos},
      {"exp", exp},   {"fabs", fabs}, {"floor", floor}, {"log", log},   {"log10", log10},
      {"log2", log2}, {"sin", sin},   {"sqrt", sqrt},   {"tan", tan}};
  if (type->kind == TypeKind::Float && !name.consume_back("f"))
    return std::nullopt;
  double result = NAN;
  for (auto [known, function] : OfOneArgument)
    if (name == known && arguments.size() == 1)
      result = function(arguments[0]);
  if (name == "pow" && arguments.size() == 2)
    result = pow(arguments[0], arguments[1]);
  APFloat value = rounded(APFloat(result), type->floatSemantics());
  bool mayHaveUnderflowed = !value.isNormal() && (name == "exp" || name == "pow");
  return value.isFinite() && !mayHaveUnderflowed ? Folded(value) : std::nullopt;
}

} // namespace ompc
