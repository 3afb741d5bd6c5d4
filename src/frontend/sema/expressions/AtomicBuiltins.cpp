// Reduces the two families, with all their spellings, to one AtomicAccess.
#include "frontend/sema/expressions/Calls.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"
#include "frontend/sema/expressions/BuiltinCall.h"
#include "frontend/sema/expressions/Operators.h"

namespace ompc {
namespace {

using llvm::StringRef;
using Operation = AtomicAccess::Operation;
using Result = AtomicAccess::Result;
using enum AtomicAccess::Order;

class AtomicCall : public BuiltinCall {
public:
  using BuiltinCall::BuiltinCall;
  const Expr *build();

private:
  // Each returns null if the builtin is not one of its own.
  const Expr *sync();
  const Expr *atomic();
  const Expr *transfer();
  const Expr *arithmetic(StringRef joint);

  void expectThenOrders(size_t operands, size_t orders);
  const Expr *object(size_t index);
  const Expr *objectAs(size_t index, QualType type);
  const Expr *objectLike(size_t index, const Expr &model);
  const Expr *number(int64_t value, const Expr &model);
  const Expr *finish(Operation operation, Result result, std::vector<const Expr *> operands);

  unsigned order = Relaxed;
  /// Arguments whose values are not needed, though their side effects are.
  llvm::SmallVector<const Expr *, 2> unused;
};

const Expr *AtomicCall::build() {
  const Expr *call = word.consume_front("__sync_")     ? sync()
                     : word.consume_front("__atomic_") ? atomic()
                                                       : nullptr;
  for (const Expr *argument : unused)
    if (hasSideEffects(*argument))
      call = buildComma(sema, argument, call, range);
  return call;
}

/// The call gets the strongest of its orders. One that is not a constant may be any.
void AtomicCall::expectThenOrders(size_t operands, size_t orders) {
  constexpr unsigned ByMacroValue[] = {Relaxed, Acquires, Acquires, Releases, Acquires | Releases};
  expect(operands + orders);
  for (size_t index = operands; index < arguments.size(); ++index) {
    const std::optional<llvm::APSInt> value =
        evaluateInteger(*unused.emplace_back(as(index, TypeKind::Int)));
    order |= value && value->ult(std::size(ByMacroValue)) ? ByMacroValue[value->getZExtValue()]
                                                          : Sequential;
  }
}

const Expr *AtomicCall::object(size_t index) {
  const Expr *object = pointee(index);
  if (!isLockFree(object->type))
    throw refuse(index, "a pointer to a number or a pointer, of at most 8 bytes");
  return object;
}

const Expr *AtomicCall::objectAs(size_t index, QualType type) {
  const SourceRange place = pointee(index)->range;
  const Expr *pointer = convert(sema, toValue(sema, arguments[index]), pointerTo(sema.arena, type));
  return buildUnary(sema, UnaryOp::Dereference, pointer, place);
}

/// An operand that is passed by its address. Only its size need be the model's.
const Expr *AtomicCall::objectLike(size_t index, const Expr &model) {
  const Expr *other = pointee(index);
  if (areCompatible(other->type.unqualified(), model.type.unqualified()))
    return other;
  if (!other->type->isComplete() || other->type->isVariableLength() ||
      other->type->size() != model.type->size())
    throw refuse(index, "a pointer to something as large as the atomic object");
  return objectAs(index, model.type.unqualified());
}

const Expr *AtomicCall::number(int64_t value, const Expr &model) {
  return convert(sema, makeInteger(sema, value, basicType(TypeKind::Int), range),
                 model.type.unqualified());
}

const Expr *AtomicCall::finish(Operation operation, Result result,
                               std::vector<const Expr *> operands) {
  if (operation != Operation::Fence && operation != Operation::Load)
    requireModifiable(sema, operands.front());
  const QualType type = result == Result::Nothing   ? basicType(TypeKind::Void)
                        : result == Result::Success ? basicType(TypeKind::Bool)
                                                    : operands.front()->type.unqualified();
  BuiltinExpr *node = make(Builtin::Atomic, type, std::move(operands));
  node->atomic = {operation, result, order};
  return node;
}

/// `fetch_add` yields the old value and `add_fetch` the new one. `joint` is what joins the words.
const Expr *AtomicCall::arithmetic(StringRef joint) {
  const auto [first, second] = word.split(joint);
  if (first != "fetch" && second != "fetch")
    return nullptr;
  const auto operation = Lookup<Operation>(first == "fetch" ? second : first)
                             .Case("add", Operation::Add)
                             .Case("sub", Operation::Subtract)
                             .Case("and", Operation::And)
                             .Case("or", Operation::Or)
                             .Case("xor", Operation::Xor)
                             .Case("nand", Operation::Nand)
                             .Default(std::nullopt);
  if (!operation)
    return nullptr;
  expectThenOrders(2, joint == "_" ? 1 : 0);
  const Expr *x = object(0);
  if (x->type->isFloating() || x->type->isBool())
    throw refuse(0, "a pointer to an integer or to a pointer");
  // A pointer moves by bytes, whatever it points to, unless it is `_Atomic` (C11 7.17.7.5).
  const Expr *amount = as(1, x->type->isPointer() ? sizeType() : x->type.unqualified());
  if (x->type->isPointer() && x->type.isAtomic)
    amount = buildBinary(sema, BinaryOp::Multiply, amount,
                         buildSizeOf(sema, Declarator{.type = x->type->element()}, range), range);
  return finish(*operation, first == "fetch" ? Result::OldValue : Result::NewValue, {x, amount});
}

const Expr *AtomicCall::sync() {
  order = word == "lock_test_and_set" ? Acquires : word == "lock_release" ? Releases : Sequential;
  if (word == "synchronize") {
    expect(0);
    return finish(Operation::Fence, Result::Nothing, {});
  }
  if (word == "lock_release") {
    expect(1);
    const Expr *x = object(0);
    return finish(Operation::Store, Result::Nothing, {x, number(0, *x)});
  }
  if (word == "lock_test_and_set") {
    expect(2);
    const Expr *x = object(0);
    return finish(Operation::Exchange, Result::OldValue, {x, as(1, x->type.unqualified())});
  }
  if (word != "bool_compare_and_swap" && word != "val_compare_and_swap")
    return arithmetic("_and_");
  expect(3);
  const Expr *x = object(0), *expected = as(1, x->type.unqualified());
  return finish(Operation::CompareExchange,
                word.starts_with("bool") ? Result::Success : Result::OldValue,
                {x, as(2, x->type.unqualified()), expected});
}

const Expr *AtomicCall::atomic() {
  if (word == "thread_fence" || word == "signal_fence") {
    expectThenOrders(0, 1);
    return finish(Operation::Fence, Result::Nothing, {});
  }
  if (word == "always_lock_free" || word == "is_lock_free") {
    expect(2);
    unused.push_back(arguments[1]);
    const uint64_t bytes = toIntegerConstant(sema, arguments[0], "this size").getLimitedValue();
    return makeInteger(sema, llvm::is_contained({1U, 2U, 4U, 8U}, bytes), basicType(TypeKind::Bool),
                       range);
  }
  if (word == "test_and_set" || word == "clear") {
    expectThenOrders(1, 1);
    const Expr *flag = objectAs(0, basicType(TypeKind::UnsignedChar));
    if (word == "clear")
      return finish(Operation::Store, Result::Nothing, {flag, number(0, *flag)});
    return convert(sema, finish(Operation::Exchange, Result::OldValue, {flag, number(1, *flag)}),
                   basicType(TypeKind::Bool));
  }
  const Expr *call = arithmetic("_");
  return call ? call : transfer();
}

/// With `_n`, values are passed and returned. Without it, their addresses are passed.
const Expr *AtomicCall::transfer() {
  const bool isByValue = word.consume_back("_n");
  const auto operation = Lookup<Operation>(word)
                             .Case("load", Operation::Load)
                             .Case("store", Operation::Store)
                             .Case("exchange", Operation::Exchange)
                             .Case("compare_exchange", Operation::CompareExchange)
                             .Default(std::nullopt);
  if (!operation)
    return nullptr;
  const auto input = [&](size_t index, const Expr &x) {
    return isByValue ? as(index, x.type.unqualified()) : toValue(sema, objectLike(index, x));
  };

  if (operation == Operation::CompareExchange) {
    expectThenOrders(4, 2);
    unused.push_back(as(3, TypeKind::Bool)); // a strong exchange serves as a weak one
    const Expr *x = object(0), *expected = objectLike(1, *x);
    requireModifiable(sema, expected);
    return finish(*operation, Result::Success, {x, input(2, *x), expected});
  }
  const bool takes = operation != Operation::Load, gives = operation != Operation::Store;
  expectThenOrders(1 + takes + (gives && !isByValue), 1);
  std::vector<const Expr *> operands = {object(0)};
  const Expr &x = *operands.front();
  if (takes)
    operands.push_back(input(1, x));
  const Expr *call = finish(*operation, gives ? Result::OldValue : Result::Nothing, operands);
  if (isByValue || !gives)
    return call;
  return convert(sema, buildAssign(sema, std::nullopt, objectLike(1 + takes, x), call, range),
                 basicType(TypeKind::Void));
}

} // namespace

const Expr *buildAtomicBuiltin(Sema &sema, Name name, llvm::ArrayRef<const Expr *> arguments,
                               SourceRange range) {
  return AtomicCall(sema, name, arguments, range).build();
}

} // namespace ompc
