// Computes the values of expressions (C11 6.5).
#include "codegen/c/expressions/Expressions.h"
#include "codegen/c/Calls.h"
#include "codegen/c/FunctionEmitter.h"

namespace ompc {
namespace {

bool isLogical(BinaryOp op) { return op == BinaryOp::LogicalAnd || op == BinaryOp::LogicalOr; }

class ExpressionEmitter {
public:
  explicit ExpressionEmitter(FunctionEmitter &function)
      : function(function), builder(function.builder) {}

  RValue emit(const Expr &expr);
  /// Gives an i1 for a comparison.
  RValue operate(const BinaryExpr &expr);
  llvm::Value *logical(const BinaryExpr &expr);

private:
  RValue integer(const IntegerExpr &expr);
  RValue floating(const FloatingExpr &expr);
  RValue unary(const UnaryExpr &expr);
  RValue binary(const BinaryExpr &expr);
  RValue conditional(const ConditionalExpr &expr);
  RValue conversion(const CastExpr &expr);
  RValue statements(const StatementExpr &expr);
  RValue list(const InitListExpr &expr);
  RValue truthValue(const Expr &expr) {
    return function.convert(function.condition(expr), basicType(TypeKind::Bool), expr.type);
  }

  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
};

RValue ExpressionEmitter::integer(const IntegerExpr &expr) {
  llvm::Type *type = function.module.valueType(expr.type);
  if (type->isPointerTy())
    return builder.CreateIntToPtr(builder.getInt(expr.value), type);
  return builder.getInt(expr.value.extOrTrunc(type->getIntegerBitWidth()));
}

RValue ExpressionEmitter::floating(const FloatingExpr &expr) {
  llvm::Value *value = llvm::ConstantFP::get(builder.getContext(), expr.value);
  if (!expr.type->isComplex())
    return value;
  return makeComplex(builder, llvm::Constant::getNullValue(value->getType()), value);
}

RValue ExpressionEmitter::unary(const UnaryExpr &expr) {
  const Expr &operand = *expr.operand;
  switch (expr.op) {
  case UnaryOp::Plus:
    return function.value(operand);
  case UnaryOp::Negate:
    return negate(function, function.value(operand), expr.type);
  case UnaryOp::Complement:
    if (expr.type->isComplex())
      return conjugate(function, function.value(operand), expr.type);
    return builder.CreateNot(function.value(operand), "complement");
  case UnaryOp::Not:
    return truthValue(expr);
  case UnaryOp::AddressOf:
    return function.place(operand).pointer;
  case UnaryOp::Dereference:
    return function.load(function.place(expr));
  case UnaryOp::Real:
  case UnaryOp::Imaginary:
    RValue value = function.value(operand);
    if (operand.type->isComplex())
      return builder.CreateExtractValue(value, expr.op == UnaryOp::Imaginary, "part");
    return expr.op == UnaryOp::Real ? value : llvm::Constant::getNullValue(value->getType());
  }
  llvm_unreachable("every operator is handled");
}

RValue ExpressionEmitter::operate(const BinaryExpr &expr) {
  RValue left = function.value(*expr.left);
  RValue right = function.value(*expr.right);
  ReassociationScope freedom(builder, function.reassociable.erase(&expr));
  return function.module.instrumentation->operation(function, expr.op, left, right, [&] {
    return function.binary(expr.op, left, expr.left->type, right, expr.right->type);
  });
}

llvm::Value *ExpressionEmitter::logical(const BinaryExpr &expr) {
  bool isOr = expr.op == BinaryOp::LogicalOr;
  llvm::Value *left = function.condition(*expr.left);
  if (const auto *known = dyn_cast<llvm::ConstantInt>(left))
    return known->isOne() == isOr ? left : function.condition(*expr.right);

  llvm::StringRef name = isOr ? "or" : "and";
  llvm::BasicBlock *decided = builder.GetInsertBlock(),
                   *undecided = function.createBlock(name + ".right"),
                   *end = function.createBlock(name + ".end");
  builder.CreateCondBr(left, isOr ? end : undecided, isOr ? undecided : end);
  function.enterBlock(undecided);
  llvm::Value *right = function.condition(*expr.right);
  undecided = builder.GetInsertBlock();
  function.enterBlock(end);
  llvm::PHINode *result = builder.CreatePHI(builder.getInt1Ty(), 2, name);
  result->addIncoming(builder.getInt1(isOr), decided);
  result->addIncoming(right, undecided);
  return result;
}

RValue ExpressionEmitter::binary(const BinaryExpr &expr) {
  if (isLogical(expr.op) || isComparison(expr.op))
    return truthValue(expr);
  if (expr.op != BinaryOp::Comma)
    return operate(expr);
  function.value(*expr.left);
  return function.value(*expr.right);
}

RValue ExpressionEmitter::conditional(const ConditionalExpr &expr) {
  QualType testedType = expr.condition->type;
  RValue tested = expr.then ? nullptr : function.value(*expr.condition);
  llvm::Value *condition = tested ? function.convert(tested, testedType, basicType(TypeKind::Bool))
                                  : function.condition(*expr.condition);
  auto arm = [&](const Expr *chosen) {
    RValue value =
        chosen ? function.value(*chosen) : function.convert(tested, testedType, expr.type);
    return expr.type->isVoid() ? nullptr : value;
  };
  // math.h chooses between precisions this way, and the other arm may be one that a GPU lacks.
  if (const auto *known = dyn_cast<llvm::ConstantInt>(condition))
    return arm(known->isOne() ? expr.then : expr.otherwise);

  llvm::SmallVector<std::pair<RValue, llvm::BasicBlock *>, 2> results;
  auto emitArm = [&](const Expr *chosen) {
    RValue value = arm(chosen);
    results.emplace_back(value, builder.GetInsertBlock());
  };
  function.emitIf(
      condition, "choice", [&] { emitArm(expr.then); }, [&] { emitArm(expr.otherwise); });
  if (expr.type->isVoid())
    return nullptr;
  llvm::PHINode *result = builder.CreatePHI(function.module.valueType(expr.type), 2, "choice");
  for (auto [value, block] : results)
    result->addIncoming(value, block);
  return result;
}

RValue ExpressionEmitter::conversion(const CastExpr &expr) {
  const Expr &operand = *expr.operand;
  if (expr.castKind == CastKind::Load)
    return function.load(function.place(operand));
  if (expr.castKind == CastKind::Decay)
    return function.place(operand).pointer;
  if (expr.type->isBool())
    return function.condition(operand);
  return function.convert(function.value(operand), operand.type, expr.type);
}

RValue ExpressionEmitter::statements(const StatementExpr &expr) {
  FunctionEmitter::Scope scope(function, FunctionEmitter::Scope::Kind::Block);
  bool hasValue = !expr.type->isVoid();
  for (const Stmt *item : llvm::ArrayRef(expr.block->items).drop_back(hasValue))
    function.emit(*item);
  if (!hasValue)
    return nullptr;
  RValue result = function.value(cast<Expr>(*expr.block->items.back()));
  if (!expr.type->isRecord())
    return result;
  // The struct may be a variable of the block, which ends here.
  LValue copy = function.temporaryObject(expr.type, "result");
  function.store(copy, result);
  return copy.pointer;
}

RValue ExpressionEmitter::list(const InitListExpr &expr) {
  LValue object = function.temporaryObject(expr.type, "list");
  function.initialize(object, expr);
  return function.load(object);
}

RValue ExpressionEmitter::emit(const Expr &expr) {
  switch (expr.kind) {
  case StmtKind::Integer:
    return integer(cast<IntegerExpr>(expr));
  case StmtKind::Floating:
    return floating(cast<FloatingExpr>(expr));
  case StmtKind::Unary:
    return unary(cast<UnaryExpr>(expr));
  case StmtKind::Increment:
    return emitIncrement(function, cast<IncrementExpr>(expr));
  case StmtKind::Binary:
    return binary(cast<BinaryExpr>(expr));
  case StmtKind::Assign:
    return emitAssignment(function, cast<AssignExpr>(expr));
  case StmtKind::Conditional:
    return conditional(cast<ConditionalExpr>(expr));
  case StmtKind::Cast:
    return conversion(cast<CastExpr>(expr));
  case StmtKind::Call:
    return emitCall(function, cast<CallExpr>(expr));
  case StmtKind::SizeOf:
    return function.sizeOf(cast<SizeOfExpr>(expr).measured);
  case StmtKind::InitList:
    return list(cast<InitListExpr>(expr));
  case StmtKind::Statement:
    return statements(cast<StatementExpr>(expr));
  case StmtKind::LabelAddress:
    return function.jumps.addressOf(*cast<LabelAddressExpr>(expr).label);
  case StmtKind::Builtin:
    return emitBuiltin(function, cast<BuiltinExpr>(expr));
  default:
    return function.load(function.place(expr));
  }
}

} // namespace

RValue FunctionEmitter::value(const Expr &expr) {
  RValue result = ExpressionEmitter(*this).emit(expr);
  // A constant like `(double)0.1L` is folded before the hardware sees it.
  if (result && !isa<llvm::Constant>(result))
    requireHardwareFor(expr.type, expr.range);
  return result;
}

llvm::Value *FunctionEmitter::condition(const Expr &expr) {
  if (const auto *operation = dyn_cast<BinaryExpr>(&expr)) {
    if (isLogical(operation->op))
      return ExpressionEmitter(*this).logical(*operation);
    if (isComparison(operation->op))
      return ExpressionEmitter(*this).operate(*operation);
  }
  if (const auto *negation = dyn_cast<UnaryExpr>(&expr); negation && negation->op == UnaryOp::Not)
    return builder.CreateNot(condition(*negation->operand), "not");
  return convert(value(expr), expr.type, basicType(TypeKind::Bool));
}

} // namespace ompc
