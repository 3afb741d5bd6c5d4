// single, masked, scope, critical and ordered.
#include "codegen/openmp/Synchronization.h"

#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/data/Privatization.h"

namespace ompc {

using llvm::Value;

/// The callbacks with which OpenMPIRBuilder wraps code in a pair of runtime calls.
static auto bodyOf(const Region &region, Code code) {
  return [&region, code](InsertPoint, InsertPoint place) { return region.fill(place, code); };
}
static llvm::Error nothingToFinalize(InsertPoint) { return llvm::Error::success(); }

void laneByLane(const Region &region, Code code) {
  if (!region.target().isHardwareGpu() || region.target().schedulesLanesApart())
    return code();
  llvm::IRBuilder<> &builder = region.builder;
  Value *lanes = region.call(OMPRTL___kmpc_warp_active_thread_mask, {});
  Value *lane = region.call("__ompc_lane", builder.getInt32Ty());
  region.repeat(region.call(OMPRTL___kmpc_get_warp_size, {}), "turn", [&](Value *turn) {
    region.function.emitIf(builder.CreateICmpEQ(turn, lane), "my.turn", code);
    region.call(OMPRTL___kmpc_syncwarp, lanes);
  });
}

void inCriticalSection(const Region &region, llvm::StringRef name, Code code) {
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  Value *lock = region.openmp.module.genericPointer(openmp.getOrCreateInternalVariable(
      openmp.KmpCriticalNameTy,
      openmp.createPlatformSpecificName({"gomp_critical_user_" + name.str(), "var"})));
  laneByLane(region, [&] {
    region.callHere(OMPRTL___kmpc_critical, lock);
    code();
    region.callHere(OMPRTL___kmpc_end_critical, lock);
  });
}

void broadcast(const Region &region, Value *sender, Value *object, Value *bytes) {
  llvm::IRBuilder<> &builder = region.builder;
  if (region.target().isDevice()) {
    region.call("__ompc_broadcast", builder.getVoidTy(), {region.ident(), sender, object, bytes});
    return;
  }
  llvm::Type *pointer = builder.getPtrTy();
  llvm::Function *copy =
      outline(region.openmp, region.plan, "copy_object", {{pointer, "to"}, {pointer, "from"}},
              [&](const Region &inside) {
                const llvm::Function &function = inside.function.function;
                builder.CreateMemCpy(
                    loadSlot(inside, function.getArg(0), 0, pointer, "mine"), llvm::Align(),
                    loadSlot(inside, function.getArg(1), 0, pointer, "theirs"), llvm::Align(),
                    loadSlot(inside, function.getArg(0), 1, builder.getInt64Ty(), "bytes"));
              });
  Value *isSender = builder.CreateICmpEQ(region.threadNumber(), sender);
  region.callHere(OMPRTL___kmpc_copyprivate, {bytes, storeSlots(region, {object, bytes}), copy,
                                              builder.CreateZExt(isSender, builder.getInt32Ty())});
}

void emitSingle(const Region &region) {
  const auto body = [&] {
    const FunctionEmitter::Scope scope(region.function);
    const Privates privates(region);
    region.emitContents();
  };
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  if (!region.plan.clause(OMPC_copyprivate)) {
    region.resume(openmp.createSingle(region.builder, bodyOf(region, body), nothingToFinalize,
                                      /*IsNowait=*/true));
    return region.closingBarrier();
  }

  // Any thread may run the block. If it is the first, all know whose values to copy.
  Value *first = region.builder.getInt32(0);
  region.resume(
      openmp.createMasked(region.builder, bodyOf(region, body), nothingToFinalize, first));
  for (const Clause *clause : region.plan.clauses)
    for (const ListItem &item : clause->items)
      if (clause->kind == OMPC_copyprivate)
        broadcast(region, first, region.function.addressOf(*item.variable).pointer,
                  region.function.sizeOf(item.variable->type));
  // The block's tasks end here too.
  region.barrier();
}

void emitMasked(const Region &region) {
  Value *filter = region.integer(OMPC_filter, region.builder.getInt32(0));
  const auto body = [&] { region.emitContents(); };
  region.resume(region.openmp.builder.createMasked(region.builder, bodyOf(region, body),
                                                   nothingToFinalize, filter));
}

void emitScope(const Region &region) {
  const Privates privates(region);
  region.emitContents();
  privates.finish();
  region.closingBarrier();
}

void emitCritical(const Region &region) {
  inCriticalSection(region, region.plan.directive->argument, [&] { region.emitContents(); });
}

// On a device, and in a doacross loop, whole iterations run in order (Worksharing.cpp). And a loop
// with an `ordered simd` in it is not vectorised.
void emitOrdered(const Region &region) {
  const RegionPlan &plan = region.plan;
  const auto body = [&] { region.emitContents(); };
  if (!plan.body)
    return;
  if (plan.isOnDevice || (plan.clause(OMPC_simd) && !plan.clause(OMPC_threads)))
    return body();
  region.resume(region.openmp.builder.createOrderedThreadsSimd(
      region.builder, bodyOf(region, body), nothingToFinalize, /*IsThreads=*/true));
}

} // namespace ompc
