// The small steps that all constructs are made of.
#include "codegen/openmp/Region.h"

#include "abi/Maps.h"
#include "codegen/openmp/Constructs.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::Value;

void Region::emitContents() const {
  if (plan.inner)
    emitLeaf({openmp, function, *plan.inner});
  else
    emitAsBody([&] { function.emit(*plan.body); });
  locate();
}

void Region::emitAsBody(Code code) const {
  const llvm::SaveAndRestore inside(openmp.region, &plan.innermost());
  const FunctionEmitter::Scope scope(function);
  openmp.beginBody(function, *plan.innermost().body);
  code();
}

llvm::Constant *Region::ident(uint32_t traits) const {
  return openmp.ident(*plan.function, plan.directive->nameRange.begin, traits);
}

llvm::CallInst *Region::call(omp::RuntimeFunction entry, llvm::ArrayRef<Value *> arguments) const {
  const llvm::FunctionCallee callee =
      openmp.builder.getOrCreateRuntimeFunction(openmp.module.module, entry);
  if (target().isDevice())
    cast<llvm::Function>(llvm::FunctionCallee(callee).getCallee())->setConvergent();
  return builder.CreateCall(callee, arguments);
}

Value *Region::thread() const { return openmp.builder.getOrCreateThreadID(ident()); }

llvm::CallInst *Region::callHere(omp::RuntimeFunction entry,
                                 llvm::ArrayRef<Value *> arguments) const {
  llvm::SmallVector<Value *> all{ident(), thread()};
  llvm::append_range(all, arguments);
  return call(entry, all);
}

// The builder knows places only from debug information, and a device names a barrier that hangs.
void Region::barrier() const {
  if (plan.isOnDevice)
    callHere(OMPRTL___kmpc_barrier);
  else if (!emitCancellingBarrier(*this))
    resume(openmp.builder.createBarrier(builder, plan.kind));
}

void Region::closingBarrier() const {
  const bool endsParallelRegion = plan.sibling(OMPD_parallel);
  if (!plan.clause(OMPC_nowait) && !endsParallelRegion)
    barrier();
}

Value *Region::integer(const Expr &expr, llvm::IntegerType *type) const {
  return builder.CreateIntCast(function.value(expr), type, expr.type->isSigned());
}

Value *Region::integer(omp::Clause clause, llvm::ConstantInt *otherwise) const {
  const Expr *value = plan.valueOf(clause);
  return value ? integer(*value, otherwise->getIntegerType()) : otherwise;
}

Value *Region::chunk(omp::Clause clause) const {
  return plan.valueOf(clause) ? integer(clause, builder.getInt64(0)) : nullptr;
}

Value *Region::condition(omp::Clause clause, bool otherwise) const {
  const Expr *value = plan.valueOf(clause);
  return value ? function.condition(*value) : builder.getInt1(otherwise);
}

Value *Region::device() const {
  Value *host = builder.getInt64(abi::InitialDevice);
  Value *device = builder.getInt64(abi::DefaultDevice);
  if (const Expr *number = plan.valueOf(OMPC_device)) {
    // In a clause, -1 is omp_initial_device.
    Value *asked = integer(*number, builder.getInt64Ty());
    device = builder.CreateSelect(builder.CreateICmpEQ(asked, builder.getInt64(-1)), host, asked);
  }
  return builder.CreateSelect(ifCondition(), device, host, "device");
}

llvm::Error Region::fill(InsertPoint place, Code code) const {
  llvm::Instruction *branch = place.getBlock()->getTerminator();
  branch->removeFromParent();
  builder.SetInsertPoint(place.getBlock());
  locate();
  code();
  branch->getSuccessor(0)->moveAfter(builder.GetInsertBlock());
  builder.Insert(branch);
  return llvm::Error::success();
}

void Region::resume(llvm::Expected<InsertPoint> place) const {
  builder.restoreIP(llvm::cantFail(std::move(place)));
  locate();
}

llvm::CanonicalLoopInfo *Region::repeat(Value *count, const llvm::Twine &name,
                                        llvm::function_ref<void(Value *)> body) const {
  const auto fillBody = [&](InsertPoint place, Value *index) {
    return fill(place, [&] { body(index); });
  };
  llvm::CanonicalLoopInfo *loop =
      llvm::cantFail(openmp.builder.createCanonicalLoop(builder, fillBody, count, name));
  loop->getExit()->moveAfter(loop->getLatch());
  loop->getAfter()->moveAfter(loop->getExit());
  resume(loop->getAfterIP());
  return loop;
}

void Region::stride(Value *first, Value *end, Value *stride, const llvm::Twine &name,
                    llvm::function_ref<void(Value *)> body) const {
  llvm::BasicBlock *before = builder.GetInsertBlock(), *test = function.createBlock(name + ".test");
  llvm::BasicBlock *round = function.createBlock(name + ".body");
  llvm::BasicBlock *after = function.createBlock(name + ".end");
  function.enterBlock(test);
  llvm::PHINode *position = builder.CreatePHI(first->getType(), 2, name);
  position->addIncoming(first, before);
  builder.CreateCondBr(builder.CreateICmpULT(position, end), round, after);
  function.enterBlock(round);
  body(position);
  locate();
  position->addIncoming(builder.CreateNUWAdd(position, stride, name + ".next"),
                        builder.GetInsertBlock());
  builder.CreateBr(test);
  function.enterBlock(after);
}

static Value *pick(llvm::IRBuilder<> &builder, llvm::Intrinsic::ID which, Value *a, Value *b,
                   const llvm::Twine &name) {
  const auto *x = dyn_cast<llvm::ConstantInt>(a), *y = dyn_cast<llvm::ConstantInt>(b);
  if (x && y)
    return x->getValue().ult(y->getValue()) == (which == llvm::Intrinsic::umin) ? a : b;
  return builder.CreateBinaryIntrinsic(which, a, b, {}, name);
}

Value *smaller(llvm::IRBuilder<> &builder, Value *a, Value *b, const llvm::Twine &name) {
  return pick(builder, llvm::Intrinsic::umin, a, b, name);
}

Value *larger(llvm::IRBuilder<> &builder, Value *a, Value *b, const llvm::Twine &name) {
  return pick(builder, llvm::Intrinsic::umax, a, b, name);
}

Value *divideUp(llvm::IRBuilder<> &builder, Value *count, Value *size, const llvm::Twine &name) {
  Value *hasRest = builder.CreateIsNotNull(builder.CreateURem(count, size));
  return builder.CreateAdd(builder.CreateUDiv(count, size),
                           builder.CreateZExt(hasRest, count->getType()), name);
}

} // namespace ompc
