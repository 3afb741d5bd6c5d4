// Each atomic builtin is one instruction. So is each access to an `_Atomic` object, except for the
// updates that need a compare-and-swap loop.
#include "codegen/c/expressions/Expressions.h"

#include "abi/Check.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace ompc {
namespace {

using llvm::AtomicOrdering, llvm::AtomicRMWInst, llvm::Value;
using Operation = AtomicAccess::Operation;
using Result = AtomicAccess::Result;

AtomicOrdering orderingOf(unsigned order) {
  constexpr AtomicOrdering ByOrder[] = {AtomicOrdering::Monotonic, AtomicOrdering::Acquire,
                                        AtomicOrdering::Release, AtomicOrdering::AcquireRelease};
  return order == AtomicAccess::Sequential ? AtomicOrdering::SequentiallyConsistent
                                           : ByOrder[order];
}

AtomicRMWInst::BinOp instructionFor(Operation operation) {
  switch (operation) {
    // clang-format off
  case Operation::Add:      return AtomicRMWInst::Add;
  case Operation::Subtract: return AtomicRMWInst::Sub;
  case Operation::And:      return AtomicRMWInst::And;
  case Operation::Or:       return AtomicRMWInst::Or;
  case Operation::Xor:      return AtomicRMWInst::Xor;
  case Operation::Nand:     return AtomicRMWInst::Nand;
  default:                  return AtomicRMWInst::Xchg;
    // clang-format on
  }
}

class AtomicBuiltinEmitter {
public:
  AtomicBuiltinEmitter(FunctionEmitter &function, const BuiltinExpr &expr)
      : function(function), builder(function.builder), expr(expr), access(expr.atomic),
        reads(access.operation != Operation::Store), writes(access.operation != Operation::Load) {}
  RValue emit();

private:
  /// Part of the access's order. Sequential consistency has no parts.
  unsigned orderWithin(unsigned part) const {
    return access.order == AtomicAccess::Sequential ? access.order : access.order & part;
  }
  void evaluateOperands();
  RValue instruction(unsigned order);
  RValue compareExchange(AtomicOrdering ordering);
  Value *bits(Value *value) { return toAtomicBits(function, value, x.type); }
  Value *value(Value *bits) { return fromAtomicBits(function, bits, x.type); }

  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  const BuiltinExpr &expr;
  const AtomicAccess &access;
  const bool reads, writes;
  LValue x;
  Value *operand = nullptr, *expected = nullptr;
  /// Where the expected value came from, if it is to learn the value that was found.
  std::optional<LValue> expectation;
};

RValue AtomicBuiltinEmitter::emit() {
  if (access.operation == Operation::Fence) {
    if (access.order == AtomicAccess::Relaxed)
      return nullptr;
    function.module.instrumentation->fence();
    builder.CreateFence(orderingOf(access.order));
    return nullptr;
  }
  evaluateOperands();

  // A load cannot release, nor a store acquire.
  const unsigned acquires = reads ? AtomicAccess::Acquires : 0U;
  const unsigned releases = writes ? AtomicAccess::Releases : 0U;
  return instruction(orderWithin(acquires | releases));
}

void AtomicBuiltinEmitter::evaluateOperands() {
  x = function.place(*expr.arguments[0]);
  if (writes)
    operand = bits(function.value(*expr.arguments[1]));
  if (access.operation == Operation::CompareExchange) {
    const Expr &guess = *expr.arguments[2];
    if (guess.isLValue)
      expectation = function.place(guess);
    expected = bits(expectation ? function.load(*expectation) : function.value(guess));
  }
  const bool releases = writes && (access.order & AtomicAccess::Releases);
  x.pointer = function.module.instrumentation->access(function, x,
                                                      abi::Atomically | (reads ? abi::Reads : 0UL) |
                                                          (writes ? abi::Writes : 0UL) |
                                                          (releases ? abi::Releases : 0UL));
  // As in gcc, the object is taken to be aligned.
  x.alignment = llvm::Align(x.type->size());
}

RValue AtomicBuiltinEmitter::instruction(unsigned order) {
  const AtomicOrdering ordering = orderingOf(order);
  if (access.operation == Operation::CompareExchange)
    return compareExchange(ordering);
  if (!reads) {
    builder.CreateAlignedStore(operand, x.pointer, x.alignment)->setAtomic(ordering);
    return nullptr;
  }
  if (!writes) {
    llvm::LoadInst *load = builder.CreateAlignedLoad(builder.getIntNTy(8 * x.type->size()),
                                                     x.pointer, x.alignment, "bits");
    load->setAtomic(ordering);
    return value(load);
  }
  const AtomicRMWInst::BinOp op = instructionFor(access.operation);
  Value *old = builder.CreateAtomicRMW(op, x.pointer, operand, x.alignment, ordering);
  return value(access.result == Result::NewValue
                   ? llvm::buildAtomicRMWValue(op, builder, old, operand)
                   : old);
}

RValue AtomicBuiltinEmitter::compareExchange(AtomicOrdering ordering) {
  Value *outcome =
      builder.CreateAtomicCmpXchg(x.pointer, expected, operand, x.alignment, ordering,
                                  llvm::AtomicCmpXchgInst::getStrongestFailureOrdering(ordering));
  Value *found = value(builder.CreateExtractValue(outcome, 0, "found"));
  Value *swapped = builder.CreateExtractValue(outcome, 1, "swapped");
  if (expectation)
    function.emitIf(builder.CreateNot(swapped), "failed",
                    [&] { function.store(*expectation, found); });
  return access.result == Result::Success ? swapped : found;
}

} // namespace

Value *toAtomicBits(FunctionEmitter &function, Value *value, QualType type) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::Type *bits = builder.getIntNTy(8 * type->size());
  return type->isBool() ? builder.CreateZExt(value, bits)
                        : builder.CreateBitOrPointerCast(value, bits);
}

Value *fromAtomicBits(FunctionEmitter &function, Value *bits, QualType type) {
  llvm::IRBuilder<> &builder = function.builder;
  return type->isBool()
             ? builder.CreateIsNotNull(bits)
             : builder.CreateBitOrPointerCast(bits, function.module.valueType(type), "old");
}

static Value *atomicAddress(FunctionEmitter &function, const LValue &object, uint64_t kind) {
  return function.module.instrumentation->access(
      function, object, abi::Atomically | kind | (kind & abi::Writes ? abi::Releases : 0UL));
}

RValue accessAtomic(FunctionEmitter &function, const LValue &object, RValue stored) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  llvm::IRBuilder<> &builder = function.builder;
  Value *address = atomicAddress(function, object, stored ? abi::Writes : abi::Reads);
  if (stored) {
    builder.CreateStore(toAtomicBits(function, stored, object.type), address)->setAtomic(Order);
    return stored;
  }
  llvm::LoadInst *load = builder.CreateLoad(builder.getIntNTy(8 * object.type->size()), address);
  load->setAtomic(Order);
  return fromAtomicBits(function, load, object.type);
}

RValue updateAtomic(FunctionEmitter &function, const LValue &object,
                    llvm::function_ref<RValue(RValue)> change, RValue addend) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  llvm::IRBuilder<> &builder = function.builder;
  Value *address = atomicAddress(function, object, abi::Reads | abi::Writes);
  if (addend)
    return builder.CreateAtomicRMW(AtomicRMWInst::Add, address, addend, {}, Order);
  llvm::BasicBlock *again = function.createBlock("atomic.try"),
                   *done = function.createBlock("atomic.done");
  function.enterBlock(again);
  RValue old = accessAtomic(function, object);
  Value *outcome = builder.CreateAtomicCmpXchg(address, toAtomicBits(function, old, object.type),
                                               toAtomicBits(function, change(old), object.type), {},
                                               Order, Order);
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1, "swapped"), done, again);
  function.enterBlock(done);
  return old;
}

RValue emitAtomicBuiltin(FunctionEmitter &function, const BuiltinExpr &expr) {
  return AtomicBuiltinEmitter(function, expr).emit();
}

} // namespace ompc
