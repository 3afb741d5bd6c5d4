// Folds an expression by its structure. The arithmetic itself is in ConstantArithmetic.cpp.
#include "frontend/ast/ConstantArithmetic.h"

namespace ompc {

using Folded = std::optional<Constant>;

static Folded advance(Folded pointer, uint64_t bytes) {
  auto *address = pointer ? std::get_if<AddressConstant>(&*pointer) : nullptr;
  if (!address)
    return std::nullopt;
  return AddressConstant{address->base, int64_t(address->offset + bytes)};
}

static Folded addressOf(const SymbolDecl *symbol) {
  auto *variable = dyn_cast<VarDecl>(symbol);
  if (variable && (variable->isAutomatic() || variable->isThreadLocal))
    return std::nullopt;
  return AddressConstant{symbol};
}

static Folded addressOf(const Expr &object) {
  if (auto *name = dyn_cast<NameExpr>(&object))
    return addressOf(name->decl);
  if (auto *literal = dyn_cast<CompoundLiteralExpr>(&object))
    return addressOf(literal->object);
  if (auto *string = dyn_cast<StringExpr>(&object))
    return AddressConstant{string};
  if (auto *member = dyn_cast<MemberExpr>(&object))
    return advance(addressOf(*member->record), member->field->offset);
  if (auto *unary = dyn_cast<UnaryExpr>(&object); unary && unary->op == UnaryOp::Dereference)
    return evaluate(*unary->operand);
  if (auto *subscript = dyn_cast<SubscriptExpr>(&object);
      subscript && !object.type->isVariableLength())
    if (auto index = evaluateInteger(*subscript->index))
      return advance(evaluate(*subscript->base), index->getZExtValue() * object.type->size());
  return std::nullopt;
}

/// Like gcc and clang, this reads constant variables and the characters of strings, which C11
/// 6.6p10 allows.
static Folded load(const Expr &object) {
  if (auto *name = dyn_cast<NameExpr>(&object)) {
    auto *variable = cast<VarDecl>(name->decl);
    if (!object.type.isConst || object.type.isVolatile || variable->isWeak ||
        !variable->initializer)
      return std::nullopt;
    // Any other initializer might mention the variable itself.
    if (variable->hasStaticStorage || isa<IntegerExpr, FloatingExpr>(variable->initializer))
      return evaluate(*variable->initializer);
  }
  if (auto *subscript = dyn_cast<SubscriptExpr>(&object); subscript && object.type->size() == 1)
    if (auto *string = dyn_cast<StringExpr>(subscript->base->written()))
      if (auto index = evaluateInteger(*subscript->index);
          index && index->ult(string->bytes.size()))
        return integerOfType(string->bytes[index->getZExtValue()], object.type);
  return std::nullopt;
}

static std::optional<bool> evaluateTruth(const Expr &expr) {
  Folded value = evaluate(expr);
  return value ? truthOf(*value) : std::nullopt;
}

static Folded fold(const CastExpr &expr) {
  if (expr.castKind == CastKind::Load)
    return load(*expr.operand);
  if (expr.castKind == CastKind::Decay)
    return addressOf(*expr.operand);
  Folded value = evaluate(*expr.operand);
  return value ? convertConstant(*value, expr.type) : std::nullopt;
}

static Folded fold(const UnaryExpr &expr) {
  if (expr.op == UnaryOp::AddressOf)
    return addressOf(*expr.operand);
  Folded value = expr.isLValue ? std::nullopt : evaluate(*expr.operand);
  return value ? foldUnary(expr.op, *value, expr.type) : std::nullopt;
}

static Folded fold(const BinaryExpr &expr) {
  using enum BinaryOp;
  if (expr.op == LogicalAnd || expr.op == LogicalOr) {
    std::optional<bool> truth = evaluateTruth(*expr.left);
    if (truth == (expr.op == LogicalAnd))
      truth = evaluateTruth(*expr.right);
    return truth ? Folded(integerOfType(*truth, expr.type)) : std::nullopt;
  }
  // Long chains lean left, so the right operand is the quicker one to rule out.
  Folded right = evaluate(*expr.right);
  Folded left = right ? evaluate(*expr.left) : std::nullopt;
  if (!left)
    return std::nullopt;
  return expr.op == Comma ? right : foldBinary(expr, *left, *right);
}

static Folded fold(const ConditionalExpr &expr) {
  Folded condition = evaluate(*expr.condition);
  std::optional<bool> truth = condition ? truthOf(*condition) : std::nullopt;
  if (!truth)
    return std::nullopt;
  if (!*truth)
    return evaluate(*expr.otherwise);
  return expr.then ? evaluate(*expr.then) : convertConstant(*condition, expr.type);
}

static Folded fold(const BuiltinExpr &expr) {
  llvm::SmallVector<Constant, 2> arguments;
  for (const Expr *argument : expr.arguments) {
    Folded value = evaluate(*argument);
    if (!value || std::holds_alternative<AddressConstant>(*value))
      return std::nullopt;
    arguments.push_back(*value);
  }
  return foldBuiltin(expr.builtin, arguments, expr.type);
}

/// gcc accepts `static double pi = 4 * atan(1.0);`, so programs rely on it.
static Folded fold(const CallExpr &call) {
  const FunctionDecl *callee = call.directCallee();
  if (!callee || callee->body || callee->linkage != Linkage::External || call.arguments.empty())
    return std::nullopt;
  auto *string = dyn_cast<StringExpr>(call.arguments[0]->written());
  if (callee->name == "strlen" && string && call.arguments.size() == 1 && call.type->isInteger())
    return integerOfType(string->bytes.find('\0'), call.type);
  if (call.type->kind != TypeKind::Double && call.type->kind != TypeKind::Float)
    return std::nullopt;
  llvm::SmallVector<double, 2> arguments;
  for (const Expr *argument : call.arguments) {
    Folded value = argument->type->kind == call.type->kind ? evaluate(*argument) : std::nullopt;
    if (!value)
      return std::nullopt;
    arguments.push_back(std::get<llvm::APFloat>(*value).convertToDouble());
  }
  return foldMathCall(callee->name, arguments, call.type);
}

static Folded fold(const FloatingExpr &expr) {
  if (expr.type->isComplex())
    return ComplexConstant{llvm::APFloat::getZero(expr.value.getSemantics()), expr.value};
  return expr.value;
}

std::optional<Constant> evaluate(const Expr &expr) {
  if (!expr.type->isScalar())
    return std::nullopt;
  switch (expr.kind) {
  case StmtKind::Integer:
    return cast<IntegerExpr>(expr).value;
  case StmtKind::Floating:
    return fold(cast<FloatingExpr>(expr));
  case StmtKind::Cast:
    return fold(cast<CastExpr>(expr));
  case StmtKind::Unary:
    return fold(cast<UnaryExpr>(expr));
  case StmtKind::Binary:
    return fold(cast<BinaryExpr>(expr));
  case StmtKind::Conditional:
    return fold(cast<ConditionalExpr>(expr));
  case StmtKind::Builtin:
    return fold(cast<BuiltinExpr>(expr));
  case StmtKind::Call:
    return fold(cast<CallExpr>(expr));
  case StmtKind::LabelAddress:
    return AddressConstant{cast<LabelAddressExpr>(expr).label};
  default:
    return std::nullopt;
  }
}

std::optional<llvm::APSInt> evaluateInteger(const Expr &expr) {
  Folded value = expr.type->isInteger() ? evaluate(expr) : std::nullopt;
  auto *integer = value ? std::get_if<llvm::APSInt>(&*value) : nullptr;
  return integer ? std::optional(*integer) : std::nullopt;
}

} // namespace ompc
