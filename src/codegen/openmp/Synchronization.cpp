// single, masked, critical and ordered, and the other ways in which the threads of a team
// cooperate.
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/Privatization.h"

namespace ompc {

using llvm::Value;

static llvm::Error nothingToFinalize(InsertPoint) { return llvm::Error::success(); }

void laneByLane(const Region &region, Code code) {
  if (!region.target().isHardwareGpu() || region.target().schedulesLanesApart())
    return code();
  llvm::IRBuilder<> &builder = region.builder;
  Value *lanes = region.call(OMPRTL___kmpc_warp_active_thread_mask, {});
  Value *lane = region.call(Entry::Lane);
  region.repeat(region.call(OMPRTL___kmpc_get_warp_size, {}), "turn", [&](Value *turn) {
    region.function.emitIf(builder.CreateICmpEQ(turn, lane), "my.turn", code);
    region.call(OMPRTL___kmpc_syncwarp, lanes);
  });
}

void inCriticalSection(const Region &region, llvm::StringRef name, Code code) {
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  laneByLane(region, [&] {
    region.resume(openmp.createCritical(region.builder, region.bodyOf(code), nothingToFinalize,
                                        name,
                                        /*HintInst=*/nullptr));
  });
}

void broadcast(const Region &region, Value *sender, Value *object, Value *bytes) {
  llvm::IRBuilder<> &builder = region.builder;
  if (region.target().isDevice()) {
    region.call(Entry::Broadcast, {region.ident(), sender, object, bytes});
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
  Value *isSender =
      builder.CreateZExt(builder.CreateICmpEQ(region.threadNumber(), sender), builder.getInt64Ty());
  region.resume(region.openmp.builder.createCopyPrivate(
      builder, bytes, storeSlots(region, {object, bytes}), copy, storeSlots(region, isSender)));
}

void broadcastItems(const Region &region, omp::Clause kind) {
  for (const ListItem *item : region.plan.itemsOf(kind))
    broadcast(region, region.builder.getInt32(0),
              region.function.addressOf(*item->variable).pointer,
              region.function.sizeOf(item->variable->type));
}

void emitSingle(const Region &region) {
  const auto body = [&] { emitWithPrivates(region); };
  llvm::OpenMPIRBuilder &openmp = region.openmp.builder;
  if (!region.plan.clause(OMPC_copyprivate)) {
    region.resume(openmp.createSingle(region.builder, region.bodyOf(body), nothingToFinalize,
                                      /*IsNowait=*/true));
    return region.closingBarrier();
  }

  // Any thread may run the block. If it is the first, all know whose values to copy.
  region.resume(openmp.createMasked(region.builder, region.bodyOf(body), nothingToFinalize,
                                    region.builder.getInt32(0)));
  emitCancellingBarrier(region);
  broadcastItems(region, OMPC_copyprivate);
  // The block's tasks end here too.
  region.barrier();
}

void emitMasked(const Region &region) {
  Value *filter = region.integer(OMPC_filter, region.builder.getInt32(0));
  const auto body = [&] { region.emitContents(); };
  region.resume(region.openmp.builder.createMasked(region.builder, region.bodyOf(body),
                                                   nothingToFinalize, filter));
}

// On a device, and in a doacross loop, whole iterations run in order. And a loop
// with an `ordered simd` in it is not vectorised.
void emitOrdered(const Region &region) {
  const RegionPlan &plan = region.plan;
  const auto body = [&] { region.emitContents(); };
  if (!plan.body)
    return;
  if (plan.isOnDevice || (plan.clause(OMPC_simd) && !plan.clause(OMPC_threads)))
    return body();
  region.resume(region.openmp.builder.createOrderedThreadsSimd(
      region.builder, region.bodyOf(body), nothingToFinalize, /*IsThreads=*/true));
}

} // namespace ompc
