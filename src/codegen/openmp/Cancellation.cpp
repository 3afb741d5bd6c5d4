// `cancel`, on the host. libomp says whether a construct has been cancelled, and its threads then
// jump to its end. OpenMPIRBuilder can jump only out of the regions that it has outlined itself.
#include "abi/Cancellation.h"
#include "codegen/openmp/Constructs.h"

namespace ompc {

using llvm::Value;

static Value *kindOf(const Region &region, const RegionPlan &construct) {
  return region.builder.getInt32(construct.kind == OMPD_parallel   ? abi::CancelParallel
                                 : construct.kind == OMPD_for      ? abi::CancelLoop
                                 : construct.kind == OMPD_sections ? abi::CancelSections
                                                                   : abi::CancelTaskgroup);
}

/// Waits for the team, and says whether its parallel region has been cancelled.
static Value *meet(const Region &region) {
  return region.call(Entry::CancellingBarrier, {region.ident(), region.thread()});
}

/// A barrier in a function that `code` calls can jump to the end of `code`.
static void withExitForCallees(const Region &region, Code code) {
  llvm::IRBuilder<> &builder = region.builder;
  const FunctionEmitter::Scope scope(region.function);
  Value *exit = region.function.temporaryBytes(abi::CancellationExitBytes, llvm::Align(16), "exit");
  region.call(Entry::EnterCancellable, exit);
  region.function.addCleanup([&] { region.call(Entry::LeaveCancellable, exit); });
  llvm::CallInst *hasJumped = region.call(Entry::SetJump, exit);
  hasJumped->setCanReturnTwice();
  region.function.emitIf(builder.CreateIsNull(hasJumped), "first.time", code);
}

/// Goes to the end of `construct` if libomp's answer is not zero.
static void leaveIf(const Region &region, const RegionPlan &construct, Value *answer,
                    Code first = {}) {
  FunctionEmitter &function = region.function;
  function.emitIf(region.builder.CreateIsNotNull(answer), "cancelled", [&] {
    if (first)
      first();
    function.jumps.jumpTo(region.openmp.cancellationExits.at(&construct));
  });
}

Cancellable::Cancellable(const Region &region) : region(region) {
  if (!region.plan.isCancellable)
    return;
  isCancelled = region.function.temporary(region.builder.getInt1Ty(), "is.cancelled");
  region.builder.CreateStore(region.builder.getFalse(), isCancelled);
}

void Cancellable::run(Code code) const {
  if (!isCancelled)
    return code();
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  function.emitIf(builder.CreateNot(builder.CreateLoad(builder.getInt1Ty(), isCancelled)),
                  "goes.on", [&] {
                    llvm::BasicBlock *end = function.createBlock("cancel.end");
                    region.openmp.cancellationExits[&region.plan] = function.jumps.destination(end);
                    builder.CreateStore(builder.getTrue(), isCancelled);
                    region.plan.kind == OMPD_parallel ? withExitForCallees(region, code) : code();
                    builder.CreateStore(builder.getFalse(), isCancelled);
                    function.enterBlock(end);
                    region.openmp.cancellationExits.erase(&region.plan);
                  });
}

void emitCancel(const Region &region) {
  const RegionPlan &construct = *region.plan.parent;
  llvm::IRBuilder<> &builder = region.builder;
  Value *isWanted = region.plan.kind == OMPD_cancel ? region.ifCondition() : builder.getFalse();
  if (!construct.isCancellable)
    return;
  // Threads that wait at a barrier must be let through, to learn of it.
  const auto meetOthers = [&] {
    if (construct.kind == OMPD_parallel)
      meet(region);
  };
  const auto ask = [&](omp::RuntimeFunction entry) {
    leaveIf(region, construct, region.callHere(entry, kindOf(region, construct)), meetOthers);
  };
  region.function.emitIf(
      isWanted, "cancel", [&] { ask(OMPRTL___kmpc_cancel); },
      [&] { ask(OMPRTL___kmpc_cancellationpoint); });
}

bool emitCancellingBarrier(const Region &region) {
  const RegionPlan *parallel = region.plan.enclosing(OMPD_parallel);
  const RegionPlan *target = region.plan.enclosing(OMPD_target);
  llvm::IRBuilder<> &builder = region.builder;
  if (!parallel && !target && !region.plan.isOnDevice) {
    Value *entry = declareEntry(region.openmp.module.module, Entry::BeforeOrphanedBarrier);
    region.function.emitIf(builder.CreateIsNotNull(entry), "may.be.cancelled", [&] {
      region.call(Entry::BeforeOrphanedBarrier, {region.ident(), region.thread()});
    });
  }
  if (!region.openmp.cancellationExits.contains(parallel) ||
      target != parallel->enclosing(OMPD_target))
    return false;
  leaveIf(region, *parallel, meet(region));
  return true;
}

} // namespace ompc
