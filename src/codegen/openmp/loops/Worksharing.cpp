// for, distribute and sections, and the static schedule that they all use.
#include "codegen/openmp/loops/Worksharing.h"

#include "codegen/openmp/Constructs.h"

namespace ompc {

using llvm::Value;
using Schedule = OMPScheduleType;

RangeSlots::RangeSlots(const Region &region) : builder(region.builder) {
  isLast = region.function.temporary(builder.getInt32Ty(), "is.last");
  first = region.function.temporary(builder.getInt64Ty(), "chunk.first");
  last = region.function.temporary(builder.getInt64Ty(), "chunk.last");
  stride = region.function.temporary(builder.getInt64Ty(), "chunk.stride");
}

Share RangeSlots::load() const {
  llvm::Type *i64 = builder.getInt64Ty();
  return {builder.CreateLoad(i64, first, "first"),
          builder.CreateAdd(builder.CreateLoad(i64, last), builder.getInt64(1), "first.end"),
          builder.CreateLoad(i64, stride, "stride")};
}

void withStaticShare(const Region &region, Among among, Value *first, Value *end, Value *chunk,
                     llvm::function_ref<void(const Share &)> code) {
  llvm::IRBuilder<> &builder = region.builder;
  const RangeSlots slots(region);
  const auto share = [&] {
    builder.CreateStore(first, slots.first);
    builder.CreateStore(builder.CreateSub(end, builder.getInt64(1)), slots.last);
    builder.CreateStore(builder.getInt64(1), slots.stride);
    Value *size = chunk ? chunk : builder.getInt64(0);
    if (among == Among::Grid || (among == Among::Teams && !region.plan.isOnDevice)) {
      region.call(among == Among::Grid ? Entry::GridStaticInit : Entry::HostDistributeInit,
                  {slots.first, slots.last, slots.stride, size});
      return code(slots.load());
    }
    const bool isTeams = among == Among::Teams;
    const Schedule schedule =
        isTeams ? (chunk ? Schedule::OrderedDistributeChunked : Schedule::OrderedDistribute)
                : (chunk ? Schedule::UnorderedStaticChunked : Schedule::UnorderedStatic);
    region.callHere(isTeams ? OMPRTL___kmpc_distribute_static_init_8u
                            : OMPRTL___kmpc_for_static_init_8u,
                    {builder.getInt32(unsigned(schedule)), slots.isLast, slots.first, slots.last,
                     slots.stride, builder.getInt64(1), size});
    code(slots.load());
    region.callHere(isTeams ? OMPRTL___kmpc_distribute_static_fini : OMPRTL___kmpc_for_static_fini);
  };
  // Dealing single iterations takes no count, so a device can do it for an empty loop too.
  if (region.plan.isOnDevice && chunk == builder.getInt64(1) && first == builder.getInt64(0))
    return share();
  region.function.emitIf(builder.CreateICmpULT(first, end), "any.iterations", share);
}

void runChunks(const Region &region, const Share &share, Value *end, Value *chunk, RunRange run) {
  llvm::IRBuilder<> &builder = region.builder;
  if (!chunk)
    return run(smaller(builder, share.first, share.firstEnd), share.firstEnd);
  Value *size = builder.CreateSub(share.firstEnd, share.first, "chunk.size");
  region.stride(share.first, end, share.stride, "chunk", [&](Value *start) {
    run(start, smaller(builder, builder.CreateNUWAdd(start, size), end, "chunk.end"));
  });
}

void runStaticShare(const Region &region, Among among, Value *first, Value *end, Value *chunk,
                    RunRange run) {
  withStaticShare(region, among, first, end, chunk,
                  [&](const Share &share) { runChunks(region, share, end, chunk, run); });
}

void emitFor(const Region &region) {
  const RegionPlan &plan = region.plan;
  FunctionEmitter &function = region.function;
  Value *chunk = region.openmp.chunkOf(region);
  const LoopRunner loop(region);
  Value *first = region.builder.getInt64(0), *end = loop.space.count;
  if (plan.teamFirst) {
    first = function.load(function.addressOf(*plan.teamFirst));
    end = function.load(function.addressOf(*plan.teamEnd));
  }
  region.openmp.shareLoop(loop, Among::Threads, first, end, chunk);
  loop.finish();
  region.closingBarrier();
}

void emitDistribute(const Region &region) {
  const RegionPlan &plan = region.plan;
  FunctionEmitter &function = region.function;
  Value *chunk = region.chunk(OMPC_dist_schedule);
  const auto shareOut = [&](Value *count, RunRange run) {
    runStaticShare(region, Among::Teams, region.builder.getInt64(0), count, chunk, run);
  };
  if (!plan.teamFirst) {
    const LoopRunner loop(region);
    if (plan.dealing == Dealing::OneByOne)
      region.openmp.shareLoop(loop, Among::Teams, region.builder.getInt64(0), loop.space.count,
                              region.builder.getInt64(1));
    else
      shareOut(loop.space.count, [&](Value *first, Value *end) { loop.run(first, end); });
    return loop.finish();
  }

  // In `distribute parallel for`, the team's threads share each of its chunks.
  const IterationSpace space(region, *plan.loops);
  const Privates privates(region);
  const LValue teamFirst = function.declare(*plan.teamFirst),
               teamEnd = function.declare(*plan.teamEnd);
  shareOut(space.count, [&](Value *first, Value *end) {
    function.store(teamFirst, first);
    function.store(teamEnd, end);
    region.emitContents();
  });
  privates.finish();
}

void emitSections(const Region &region) {
  FunctionEmitter &function = region.function;
  llvm::IRBuilder<> &builder = region.builder;
  const auto &sections = region.plan.sections;
  const Privates privates(region);
  const auto runSection = [&](Value *number) {
    for (const auto &[index, section] : llvm::enumerate(sections))
      function.emitIf(builder.CreateICmpEQ(number, builder.getInt64(index)), "section", [&] {
        region.emitAsBody([&] {
          for (const Stmt *statement : section)
            function.emit(*statement);
        });
        privates.keepAssigned(number);
        if (index + 1 == sections.size())
          privates.copyOut();
      });
  };
  Value *count = builder.getInt64(sections.size()), *one = builder.getInt64(1);
  const Cancellable cancellable(region);
  runStaticShare(region, Among::Threads, builder.getInt64(0), count, one,
                 [&](Value *from, Value *to) {
                   cancellable.run([&] { region.stride(from, to, one, "section", runSection); });
                 });
  privates.finish();
  region.closingBarrier();
}

void emitSerialLoop(const Region &region) {
  FunctionEmitter &function = region.function;
  const VarDecl &variable = *region.plan.loops->loops.front().variable;
  const VariablePlan *sharing = region.plan.planOf(variable);
  const bool isKept = sharing && sharing->sharing == Sharing::LastPrivate;
  const LValue original = isKept ? function.addressOf(variable) : LValue();
  const LoopRunner loop(region);
  if (isKept) // even by a loop that never runs
    function.store(original, loop.space.firstValue());
  loop.run(region.builder.getInt64(0), loop.space.count);
  loop.finish();
  if (!region.plan.transformsLoops())
    return;
  loop.space.setFinalValuesIfReached();
  for (const CanonicalLoop &each : region.plan.loops->loops)
    noteAssignment(function, region.plan.parent, *each.variable);
}

} // namespace ompc
