// `cancel`, on the host. libomp says whether a construct has been cancelled, and its threads then
// jump to its end. OpenMPIRBuilder can jump only out of the regions that it has outlined itself.
#include "codegen/openmp/Constructs.h"

namespace ompc {

using llvm::Value;

/// kmp_cancel_kind_t
static Value *kindOf(const Region &region, const RegionPlan &construct) {
  constexpr omp::Directive Kinds[] = {OMPD_parallel, OMPD_for, OMPD_sections}; // and then taskgroup
  return region.builder.getInt32(llvm::find(Kinds, construct.kind) - Kinds + 1);
}

/// Waits for the team, and gives all its threads the same answer. With libomp's cancel_barrier, a
/// slow thread may hear of a `cancel` that comes after the barrier, and the team then hangs.
static Value *meet(const Region &region, const RegionPlan &parallel) {
  region.callHere(OMPRTL___kmpc_barrier);
  Value *answer = region.callHere(OMPRTL___kmpc_cancellationpoint, kindOf(region, parallel));
  region.callHere(OMPRTL___kmpc_barrier);
  return answer;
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
                    code();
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
      meet(region, construct);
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
  if (!region.openmp.cancellationExits.contains(parallel) ||
      region.plan.enclosing(OMPD_target) != parallel->enclosing(OMPD_target))
    return false;
  leaveIf(region, *parallel, meet(region, *parallel));
  return true;
}

} // namespace ompc
