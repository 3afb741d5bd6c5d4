// On a device every schedule is static. The plan chooses the chunk, and the device runtime works
// out where a thread's first chunk is and how far it is to the next.
#include "codegen/offload/Offload.h"
#include "codegen/openmp/Constructs.h"

namespace ompc {

using llvm::Value;

Value *device::chunkOf(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  switch (region.plan.dealing) {
  case Dealing::Blocks:
    return nullptr;
  case Dealing::WrittenChunks:
    return region.chunk(OMPC_schedule);
  case Dealing::OneByOne:
    return builder.getInt64(1);
  case Dealing::RunTimeSchedule:
    return region.call(Entry::RuntimeChunk);
  case Dealing::DeviceDefault:
    break;
  }
  return region.call(Entry::DefaultChunk);
}

/// A load takes hundreds of cycles on a GPU. With several iterations in one block, and no store
/// between them, their loads can all be under way at once.
static Value *runSeveralAtOnce(const LoopRunner &loop, const Share &share, Value *end) {
  constexpr uint64_t AtOnce = 4;
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  Value *rest = region.function.temporary(builder.getInt64Ty(), "rest");
  builder.CreateStore(share.first, rest);
  Value *reach = builder.CreateMul(share.stride, builder.getInt64(AtOnce - 1), "reach");
  Value *leap = builder.CreateAdd(reach, share.stride, "leap");
  Value *safeEnd =
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, end, reach, {}, "safe.end");
  region.stride(share.first, safeEnd, leap, "group", [&](Value *start) {
    llvm::CanonicalLoopInfo *group =
        region.repeat(builder.getInt64(AtOnce), "member", [&](Value *index) {
          loop.run(builder.CreateNUWAdd(start, builder.CreateNUWMul(index, share.stride)));
        });
    region.openmp.builder.unrollLoopFull({}, group);
    builder.CreateStore(builder.CreateNUWAdd(start, leap), rest);
  });
  return builder.CreateLoad(builder.getInt64Ty(), rest, "rest.first");
}

static void runShare(const LoopRunner &loop, Among among, Value *first, Value *end, Value *chunk) {
  const Region &region = loop.region;
  withStaticShare(region, among, first, end, chunk, [&](Share share) {
    if (chunk != region.builder.getInt64(1))
      return runChunks(region, share, end, chunk,
                       [&](Value *from, Value *to) { loop.run(from, to); });
    if (among == Among::Grid && region.target().isHardwareGpu() &&
        region.openmp.module.options.optimization >= 2 &&
        region.plan.enclosingKernel()->onlyReadsAndReduces)
      share.first = runSeveralAtOnce(loop, share, end);
    // A GPU's registers have 32 bits. A team's or a thread's number cannot make those overflow.
    llvm::IRBuilder<> &builder = region.builder;
    llvm::Type *counter =
        builder.getIntNTy(among != Among::Grid && loop.space.fitsInInt() ? 32 : 64);
    const auto narrow = [&](Value *value) { return builder.CreateTrunc(value, counter); };
    region.stride(narrow(share.first), narrow(end), narrow(share.stride), "iteration",
                  [&](Value *one) { loop.run(builder.CreateZExt(one, builder.getInt64Ty())); });
  });
}

/// Whole iterations take their turns, so `ordered` regions need no code, wherever they are.
static void runOrdered(const LoopRunner &loop, Value *end, Value *chunk) {
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  region.call(Entry::OrderedStart, region.ident());
  runStaticShare(region, Among::Threads, builder.getInt64(0), end, chunk,
                 [&](Value *from, Value *to) {
                   laneByLane(region, [&] {
                     region.function.emitIf(builder.CreateICmpULT(from, to), "my.chunk", [&] {
                       region.call(Entry::OrderedWait, from);
                       loop.run(from, to);
                       region.call(Entry::OrderedPass, to);
                     });
                   });
                 });
}

void device::shareLoop(const LoopRunner &loop, Among among, Value *first, Value *end,
                       Value *chunk) {
  if (loop.region.plan.clause(OMPC_ordered))
    return runOrdered(loop, end, chunk);
  runShare(loop, among, first, end, chunk);
}

void device::emitGridLoop(const Region &region) {
  Value *chunk = chunkOf(region);
  const LoopRunner loop(region);
  runShare(loop, Among::Grid, region.builder.getInt64(0), loop.space.count, chunk);
  loop.finish();
}

} // namespace ompc
