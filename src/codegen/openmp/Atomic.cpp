// `atomic`: one instruction where the hardware has it, else a compare-and-swap loop, and a lock for
// what does not fit in a word. OpenMPIRBuilder would make a loop even of a floating-point add.
#include "abi/Check.h"
#include "codegen/c/expressions/Atomics.h"
#include "codegen/check/Checks.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Synchronization.h"

namespace ompc {
namespace {

using llvm::AtomicOrdering, llvm::AtomicRMWInst, llvm::Value;
using Operation = AtomicForm::Operation;

class AtomicEmitter {
public:
  explicit AtomicEmitter(const Region &region);
  void emit();

private:
  uint64_t accessKind() const;
  Value *holds(Value *old) const;
  Value *changed(Value *old) const;
  std::optional<AtomicRMWInst::BinOp> instruction() const;
  Value *exchangeLockFree();
  Value *compareAndSwap();
  Value *exchangeUnderLock() const;
  void capture(Value *old) const;

  Value *toBits(Value *value) const { return toAtomicBits(function, value, type); }
  Value *fromBits(Value *bits) const { return fromAtomicBits(function, bits, type); }
  Value *loadBits(AtomicOrdering order) const;
  void fence(AtomicOrdering order) const { builder.CreateFence(order, scope); }

  const Region &region;
  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  const AtomicForm &form;
  const QualType type;
  llvm::IntegerType *const bitsType;
  const llvm::SyncScope::ID scope;
  bool acquires, releases;
  LValue x;
  Value *operand = nullptr, *expected = nullptr;
};

AtomicEmitter::AtomicEmitter(const Region &region)
    : region(region), function(region.function), builder(region.builder), form(*region.plan.atomic),
      type(form.x->type.unqualified()), bitsType(builder.getIntNTy(type->size() * 8)),
      scope(atomicScope(function.module)) {
  const bool both = form.order == OMPC_seq_cst || form.order == OMPC_acq_rel;
  acquires = (both || form.order == OMPC_acquire) && (form.operation != Operation::Write || form.v);
  releases = (both || form.order == OMPC_release) && form.operation != Operation::Read;
}

void AtomicEmitter::emit() {
  function.locate(form.x->range.begin);
  x = function.place(*form.x);
  expected = form.e ? function.value(*form.e) : nullptr;
  if (form.expr)
    operand = function.value(*form.expr);
  if (Checks *checks = region.openmp.checks.get())
    x.pointer = checks->access(function, x, accessKind());
  x.expr = nullptr;

  const bool isLockFree =
      !x.bitField && !type->isComplex() && type->size() <= 8 && x.alignment.value() >= type->size();
  // The specification defines each memory order by flushes around a relaxed operation.
  const bool isSequential = form.order == OMPC_seq_cst;
  if (releases || isSequential)
    fence(isSequential ? AtomicOrdering::SequentiallyConsistent : AtomicOrdering::Release);
  Value *old = isLockFree ? exchangeLockFree() : exchangeUnderLock();
  if (acquires || isSequential)
    fence(isSequential ? AtomicOrdering::SequentiallyConsistent : AtomicOrdering::Acquire);
  capture(old);
}

uint64_t AtomicEmitter::accessKind() const {
  return abi::Atomically | (form.operation != Operation::Write || form.v ? abi::Reads : 0UL) |
         (form.operation != Operation::Read ? abi::Writes : 0UL) | (releases ? abi::Releases : 0UL);
}

Value *AtomicEmitter::loadBits(AtomicOrdering order) const {
  llvm::LoadInst *load = builder.CreateAlignedLoad(bitsType, x.pointer, x.alignment, "bits");
  load->setAtomic(order, scope);
  return load;
}

/// The comparison of `atomic compare`.
Value *AtomicEmitter::holds(Value *old) const {
  Value *mine = function.convert(old, type, form.operationType);
  return form.xIsOnTheRight
             ? function.binary(form.op, expected, form.e->type, mine, form.operationType)
             : function.binary(form.op, mine, form.operationType, expected, form.e->type);
}

Value *AtomicEmitter::changed(Value *old) const {
  if (form.operation == Operation::Read)
    return old;
  if (form.operation != Operation::Update) {
    Value *replacement = function.convert(operand, form.expr->type, type);
    return form.e ? builder.CreateSelect(holds(old), replacement, old) : replacement;
  }

  QualType computed = form.operationType, otherType = form.expr ? form.expr->type : computed;
  Value *other = operand;
  if (!form.expr) {
    const QualType longType = basicType(TypeKind::Long);
    computed = type->isInteger() && type->size() < 4 ? basicType(TypeKind::Int) : type;
    otherType = type->isPointer() ? longType : computed;
    other = function.convert(builder.getInt64(1), longType, otherType);
  }
  Value *mine = function.convert(old, type, computed);
  Value *result = form.xIsOnTheRight ? function.binary(form.op, other, otherType, mine, computed)
                                     : function.binary(form.op, mine, computed, other, otherType);
  return function.convert(result, otherType->isComplex() ? otherType : computed, type);
}

std::optional<AtomicRMWInst::BinOp> AtomicEmitter::instruction() const {
  const auto isOwnType = [&](QualType other) { return areCompatible(other.unqualified(), type); };
  const bool isInteger = type->isInteger() && !type->isBool();
  if (form.operation == Operation::Compare) {
    if (!isInteger || form.op == BinaryOp::Equal || !isOwnType(form.operationType) ||
        !areAlike(*form.e, *form.expr))
      return std::nullopt;
    const bool keepsLarger =
        (form.op == BinaryOp::Less || form.op == BinaryOp::LessEqual) != form.xIsOnTheRight;
    if (type->isSigned())
      return keepsLarger ? AtomicRMWInst::Max : AtomicRMWInst::Min;
    return keepsLarger ? AtomicRMWInst::UMax : AtomicRMWInst::UMin;
  }

  // An integer's low bits do not depend on the width that they were computed in.
  const bool isFloating = type->isFloating() && isOwnType(form.operationType) &&
                          (!form.expr || isOwnType(form.expr->type));
  if (!isFloating && !(isInteger && form.operationType->isInteger()))
    return std::nullopt;
  switch (form.op) {
  case BinaryOp::Add:
    return isFloating ? AtomicRMWInst::FAdd : AtomicRMWInst::Add;
  case BinaryOp::Subtract:
    if (form.xIsOnTheRight)
      return std::nullopt;
    return isFloating ? AtomicRMWInst::FSub : AtomicRMWInst::Sub;
  case BinaryOp::BitAnd:
    return AtomicRMWInst::And;
  case BinaryOp::BitOr:
    return AtomicRMWInst::Or;
  case BinaryOp::BitXor:
    return AtomicRMWInst::Xor;
  default:
    return std::nullopt;
  }
}

/// Returns the value that x had.
Value *AtomicEmitter::exchangeLockFree() {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  if (form.operation == Operation::Read)
    return fromBits(loadBits(Relaxed));
  if (form.operation == Operation::Write) {
    Value *bits = toBits(changed(nullptr));
    if (form.v)
      return fromBits(builder.CreateAtomicRMW(AtomicRMWInst::Xchg, x.pointer, bits, x.alignment,
                                              Relaxed, scope));
    builder.CreateAlignedStore(bits, x.pointer, x.alignment)->setAtomic(Relaxed, scope);
    return nullptr;
  }
  const std::optional<AtomicRMWInst::BinOp> op = instruction();
  if (!op)
    return compareAndSwap();
  Value *amount = form.expr ? function.convert(operand, form.expr->type, type)
                            : function.convert(builder.getInt32(1), basicType(TypeKind::Int), type);
  return builder.CreateAtomicRMW(*op, x.pointer, amount, x.alignment, Relaxed, scope);
}

Value *AtomicEmitter::compareAndSwap() {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Value *firstGuess = loadBits(Relaxed);
  llvm::BasicBlock *before = builder.GetInsertBlock(),
                   *attempt = function.createBlock("atomic.attempt");
  llvm::BasicBlock *done = function.createBlock("atomic.done");
  function.enterBlock(attempt);
  llvm::PHINode *guess = builder.CreatePHI(bitsType, 2, "guess");
  guess->addIncoming(firstGuess, before);
  Value *old = fromBits(guess);
  if (form.e) {
    llvm::BasicBlock *swap = function.createBlock("atomic.swap");
    builder.CreateCondBr(holds(old), swap, done);
    function.enterBlock(swap);
  }
  Value *outcome = builder.CreateAtomicCmpXchg(x.pointer, guess, toBits(changed(old)), x.alignment,
                                               Relaxed, Relaxed, scope);
  guess->addIncoming(builder.CreateExtractValue(outcome, 0, "found"), builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1, "swapped"), done, attempt);
  function.enterBlock(done);
  return old;
}

Value *AtomicEmitter::exchangeUnderLock() const {
  const LValue old = function.temporaryObject(type, "old");
  inCriticalSection(region, ".atomic", [&] {
    function.store(old, function.load(x));
    if (form.operation != Operation::Read)
      function.store(x, changed(function.load(old)));
  });
  return function.load(old);
}

void AtomicEmitter::capture(Value *old) const {
  const auto assign = [&](const Expr &target, Value *value, QualType from) {
    function.store(function.place(target),
                   function.convert(value, from, target.type.unqualified()));
  };
  if (form.r)
    assign(*form.r, holds(old), basicType(TypeKind::Bool));
  if (form.capturesOnFailureOnly)
    function.emitIf(builder.CreateNot(holds(old)), "failed", [&] { assign(*form.v, old, type); });
  else if (form.v)
    assign(*form.v, form.capturesNewValue ? changed(old) : old, type);
}

} // namespace

void emitAtomic(const Region &region) {
  region.emitAsBody([&] { AtomicEmitter(region).emit(); });
}

} // namespace ompc
