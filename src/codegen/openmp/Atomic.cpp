// `atomic`: one instruction where the hardware has it, else a compare-and-swap loop, and a lock for
// what does not fit in a word.
#include "abi/Check.h"
#include "codegen/c/expressions/Expressions.h"
#include "codegen/openmp/Constructs.h"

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
  AtomicRMWInst::BinOp instruction() const;
  Value *addOnAmd(Value *amount) const;
  Value *exchangeLockFree();
  Value *exchangeUnderLock() const;
  void capture(Value *old) const;

  Value *toBits(Value *value) const { return toAtomicBits(function, value, type); }
  Value *fromBits(Value *bits) const { return fromAtomicBits(function, bits, type); }

  const Region &region;
  FunctionEmitter &function;
  llvm::IRBuilder<> &builder;
  const AtomicForm &form;
  const QualType type;
  llvm::IntegerType *const bitsType;
  bool acquires, releases;
  LValue x;
  Value *operand = nullptr, *expected = nullptr;
};

AtomicEmitter::AtomicEmitter(const Region &region)
    : region(region), function(region.function), builder(region.builder), form(*region.plan.atomic),
      type(form.x->type.unqualified()), bitsType(builder.getIntNTy(type->size() * 8)) {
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
  x.pointer = region.openmp.instrumentation().access(function, x, accessKind());
  x.expr = nullptr;

  const bool isLockFree =
      !x.bitField && !type->isComplex() && type->size() <= 8 && x.alignment.value() >= type->size();
  // The specification defines each memory order by flushes around a relaxed operation.
  const bool isSequential = form.order == OMPC_seq_cst;
  if (releases || isSequential)
    builder.CreateFence(isSequential ? AtomicOrdering::SequentiallyConsistent
                                     : AtomicOrdering::Release);
  Value *old = isLockFree ? exchangeLockFree() : exchangeUnderLock();
  if (acquires || isSequential)
    builder.CreateFence(isSequential ? AtomicOrdering::SequentiallyConsistent
                                     : AtomicOrdering::Acquire);
  const auto assignsX = [&] { region.openmp.assigns(function, *form.x); };
  if (const VarDecl *variable = variableOf(*form.x);
      form.e && variable && region.plan.privateCopyOf(*variable))
    function.emitIf(holds(old), "held", assignsX);
  else if (!form.e && form.operation != Operation::Read)
    assignsX();
  capture(old);
}

uint64_t AtomicEmitter::accessKind() const {
  return abi::Atomically | (form.operation != Operation::Write || form.v ? abi::Reads : 0UL) |
         (form.operation != Operation::Read ? abi::Writes : 0UL) | (releases ? abi::Releases : 0UL);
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

AtomicRMWInst::BinOp AtomicEmitter::instruction() const {
  const auto isOwnType = [&](QualType other) { return areCompatible(other.unqualified(), type); };
  if (form.operation == Operation::Read || form.operation == Operation::Write)
    return form.expr ? AtomicRMWInst::Xchg : AtomicRMWInst::BAD_BINOP;
  const bool isInteger = type->isInteger() && !type->isBool();
  if (form.operation == Operation::Compare) {
    if (!isInteger || form.op == BinaryOp::Equal || !isOwnType(form.operationType) ||
        !areAlike(*form.e, *form.expr))
      return AtomicRMWInst::BAD_BINOP;
    const bool keepsLarger =
        (form.op == BinaryOp::Less || form.op == BinaryOp::LessEqual) != form.xIsOnTheRight;
    return keepsLarger ? AtomicRMWInst::Max : AtomicRMWInst::Min;
  }

  // An integer's low bits do not depend on the width that they were computed in.
  const bool isFloating = type->isFloating() && isOwnType(form.operationType) &&
                          (!form.expr || isOwnType(form.expr->type));
  if (!isFloating && !(isInteger && form.operationType->isInteger()))
    return AtomicRMWInst::BAD_BINOP;
  switch (form.op) {
  case BinaryOp::Add:
    return isFloating ? AtomicRMWInst::FAdd : AtomicRMWInst::Add;
  case BinaryOp::Subtract:
    if (form.xIsOnTheRight)
      return AtomicRMWInst::BAD_BINOP;
    return isFloating ? AtomicRMWInst::FSub : AtomicRMWInst::Sub;
  case BinaryOp::BitAnd:
    return AtomicRMWInst::And;
  case BinaryOp::BitOr:
    return AtomicRMWInst::Or;
  case BinaryOp::BitXor:
    return AtomicRMWInst::Xor;
  default:
    return AtomicRMWInst::BAD_BINOP;
  }
}

/// AMD's instruction does nothing in the host's memory, so LLVM makes a loop unless it is told
/// where x lies. On gfx90a it also flushes subnormal floats, which only a tiny amount could show.
Value *AtomicEmitter::addOnAmd(Value *amount) const {
  Value *old = function.temporary(amount->getType(), "old");
  const auto add = [&](std::initializer_list<llvm::StringRef> promises) {
    AtomicRMWInst *update = builder.CreateAtomicRMW(AtomicRMWInst::FAdd, x.pointer, amount,
                                                    x.alignment, AtomicOrdering::Monotonic);
    for (const llvm::StringRef promise : promises)
      update->setMetadata(promise, llvm::MDNode::get(builder.getContext(), {}));
    builder.CreateStore(update, old);
    return update;
  };
  constexpr llvm::StringRef OnDevice = "amdgpu.no.fine.grained.memory";
  if (amount->getType()->isFloatTy() && region.target().name == "gfx90a") {
    Value *isTiny =
        builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, amount),
                              llvm::ConstantFP::get(amount->getType(), 0x1p-100));
    // Were the two alike, LLVM would make one of them.
    function.emitIf(isTiny, "tiny", [&] { add({OnDevice})->setVolatile(true); });
    function.emitIf(builder.CreateNot(isTiny), "usual",
                    [&] { add({OnDevice, "amdgpu.ignore.denormal.mode"}); });
  } else {
    add({OnDevice});
  }
  return builder.CreateLoad(amount->getType(), old);
}

/// Returns the value that x had, if that is needed. The builder sees x as an integer.
Value *AtomicEmitter::exchangeLockFree() {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  const AtomicRMWInst::BinOp op = instruction();
  Value *amount = op == AtomicRMWInst::BAD_BINOP ? llvm::PoisonValue::get(bitsType)
                  : form.expr
                      ? function.convert(operand, form.expr->type, type)
                      : function.convert(builder.getInt32(1), basicType(TypeKind::Int), type);
  if (op == AtomicRMWInst::FAdd && region.target().kind == Target::Kind::Amd &&
      isInDeviceMemory(region.openmp.plans, region.plan, *form.x))
    return addOnAmd(amount);
  if (AtomicRMWInst::isFPOperation(op)) // of which the builder would make a loop
    return builder.CreateAtomicRMW(op, x.pointer, amount, x.alignment, Relaxed);

  llvm::OpenMPIRBuilder::AtomicOpValue bits{x.pointer, bitsType, type->isSigned()},
      old{nullptr, bitsType}, none;
  const auto loadOld = [&] { return fromBits(builder.CreateLoad(bitsType, old.Var, "bits")); };
  const auto change = [&](Value *guess, llvm::IRBuilder<> &) -> llvm::Expected<Value *> {
    return toBits(changed(fromBits(guess)));
  };
  const InsertPoint slots = function.allocaPoint();
  amount = op == AtomicRMWInst::BAD_BINOP ? amount : toBits(amount);
  if (!form.v && !form.e) {
    region.resume(form.operation == Operation::Write
                      ? openmp.createAtomicWrite(builder, bits, amount, Relaxed, slots)
                      : openmp.createAtomicUpdate(builder, slots, bits, amount, Relaxed, op, change,
                                                  /*IsXBinopExpr=*/true));
    return nullptr;
  }
  old.Var = function.temporary(bitsType, "old.bits");
  if (form.e && op != AtomicRMWInst::BAD_BINOP) {
    region.resume(openmp.createAtomicCompare(builder, bits, old, none, amount, nullptr, Relaxed,
                                             op == AtomicRMWInst::Max ? OMPAtomicCompareOp::MAX
                                                                      : OMPAtomicCompareOp::MIN,
                                             /*IsXBinopExpr=*/false,
                                             /*IsPostfixUpdate=*/true, /*IsFailOnly=*/false));
    return loadOld();
  }
  const auto exchange = [&] {
    region.resume(openmp.createAtomicCapture(builder, slots, bits, old, amount, Relaxed, op, change,
                                             /*UpdateExpr=*/true, /*IsPostfixUpdate=*/true,
                                             /*IsXBinopExpr=*/true));
  };
  if (form.operation == Operation::Read || form.e)
    region.resume(openmp.createAtomicRead(builder, bits, old, Relaxed, slots));
  if (form.e) // a comparison that fails need not write
    function.emitIf(holds(loadOld()), "holds", exchange);
  else if (form.operation != Operation::Read)
    exchange();
  return loadOld();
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
    region.openmp.assigns(function, target);
    function.store(function.place(target),
                   function.convert(value, from, target.type.unqualified()));
  };
  if (form.r)
    assign(*form.r, holds(old), basicType(TypeKind::Bool));
  if (form.capturesOnFailureOnly)
    function.emitIf(builder.CreateNot(holds(old)), "failed", [&] { assign(*form.v, old, type); });
  else if (form.v && form.capturesNewValue)
    assign(*form.v, x.bitField ? wrapToBitField(function, x, changed(old)) : changed(old), type);
  else if (form.v)
    assign(*form.v, old, type);
}

} // namespace

void emitAtomic(const Region &region) {
  region.emitAsBody([&] { AtomicEmitter(region).emit(); });
}

} // namespace ompc
