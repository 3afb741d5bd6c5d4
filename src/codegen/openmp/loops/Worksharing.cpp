// for, distribute and sections. The runtime says which chunks are whose. OpenMPIRBuilder's
// applyWorkshareLoop is of no use here: on a device it drops the schedule and the barrier.
#include "codegen/openmp/loops/Worksharing.h"

#include "codegen/offload/Dealing.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Synchronization.h"

namespace ompc {
namespace {

using llvm::Value;
using Schedule = OMPScheduleType;

enum class Among { Threads, Teams, Grid };

/// The chunks of a thread or team: the first, and one more every `stride` iterations. libomp gives a thread that
/// is alone a single chunk with everything, whatever size was asked for.
struct Share {
  Value *first, *firstEnd, *stride;
};

/// The runtime's in-out parameters. Its ranges include their last iteration.
struct RangeSlots {
  explicit RangeSlots(const Region &region) : builder(region.builder) {
    isLast = region.function.temporary(builder.getInt32Ty(), "is.last");
    first = region.function.temporary(builder.getInt64Ty(), "chunk.first");
    last = region.function.temporary(builder.getInt64Ty(), "chunk.last");
    stride = region.function.temporary(builder.getInt64Ty(), "chunk.stride");
  }
  Value *load(Value *slot, const char *name) const {
    return builder.CreateLoad(builder.getInt64Ty(), slot, name);
  }
  Value *loadEnd() const {
    return builder.CreateAdd(load(last, ""), builder.getInt64(1), "first.end");
  }

  llvm::IRBuilder<> &builder;
  Value *isLast, *first, *last, *stride;
};

/// With no chunk, each gets one block.
void withStaticShare(const Region &region, Among among, Value *first, Value *end, Value *chunk,
                     llvm::function_ref<void(const Share &)> code) {
  llvm::IRBuilder<> &builder = region.builder;
  const bool isDeviceTeams = among == Among::Teams && region.plan.isOnDevice;
  const Schedule schedule =
      among == Among::Teams
          ? (chunk ? Schedule::OrderedDistributeChunked : Schedule::OrderedDistribute)
          : (chunk ? Schedule::UnorderedStaticChunked : Schedule::UnorderedStatic);
  const RangeSlots slots(region);
  region.function.emitIf(builder.CreateICmpULT(first, end), "any.iterations", [&] {
    builder.CreateStore(first, slots.first);
    builder.CreateStore(builder.CreateSub(end, builder.getInt64(1)), slots.last);
    builder.CreateStore(builder.getInt64(1), slots.stride);
    llvm::SmallVector<Value *> arguments{builder.getInt32(unsigned(schedule)),
                                         slots.isLast,
                                         slots.first,
                                         slots.last,
                                         slots.stride,
                                         builder.getInt64(1),
                                         chunk ? chunk : builder.getInt64(0)};
    if (among == Among::Grid)
      region.call("__ompc_grid_static_init", builder.getVoidTy(),
                  {slots.first, slots.last, slots.stride, arguments.back()});
    else
      region.callHere(isDeviceTeams ? OMPRTL___kmpc_distribute_static_init_8u
                                    : OMPRTL___kmpc_for_static_init_8u,
                      arguments);
    code({slots.load(slots.first, "first"), slots.loadEnd(), slots.load(slots.stride, "stride")});
    if (among != Among::Grid)
      region.callHere(isDeviceTeams ? OMPRTL___kmpc_distribute_static_fini
                                    : OMPRTL___kmpc_for_static_fini);
  });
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

Value *chunkOf(const Region &region, omp::Clause kind) {
  const Expr *chunk = region.plan.valueOf(kind);
  return chunk ? region.integer(*chunk, region.builder.getInt64Ty()) : nullptr;
}

/// Null asks for blocks.
Value *deviceChunkOf(const Region &region, bool isFlat) {
  llvm::IRBuilder<> &builder = region.builder;
  switch (dealingOnDevice(region.plan, region.target(), isFlat)) {
  case Dealing::Blocks:
    return nullptr;
  case Dealing::WrittenChunks:
    return chunkOf(region, OMPC_schedule);
  case Dealing::OneByOne:
    return builder.getInt64(1);
  case Dealing::RunTimeSchedule:
    return region.call("__ompc_runtime_chunk", builder.getInt64Ty());
  case Dealing::DeviceDefault:
    break;
  }
  return region.call("__ompc_default_chunk", builder.getInt64Ty());
}

/// A load takes hundreds of cycles on a GPU. With several iterations in one block, and no store
/// between them, their loads can all be under way at once.
Value *runSeveralAtOnce(const LoopRunner &loop, const Share &share, Value *end) {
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

void runOnDevice(const LoopRunner &loop, Among among, Value *first, Value *end, Value *chunk) {
  const Region &region = loop.region;
  withStaticShare(region, among, first, end, chunk, [&](Share share) {
    if (chunk != region.builder.getInt64(1))
      return runChunks(region, share, end, chunk,
                       [&](Value *from, Value *to) { loop.run(from, to); });
    if (among == Among::Grid && region.target().isHardwareGpu() &&
        region.openmp.module.options.optimization >= 2 &&
        region.plan.enclosing(OMPD_target)->kernel->onlyReadsAndReduces)
      share.first = runSeveralAtOnce(loop, share, end);
    region.stride(share.first, end, share.stride, "iteration", [&](Value *one) { loop.run(one); });
  });
}

/// Whole iterations take their turns, so `ordered` regions need no code, wherever they are.
void runOrderedOnDevice(const LoopRunner &loop, Value *end, Value *chunk) {
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  region.call("__ompc_ordered_start", builder.getVoidTy(), region.ident());
  withStaticShare(region, Among::Threads, builder.getInt64(0), end, chunk,
                  [&](const Share &share) {
                    runChunks(region, share, end, chunk, [&](Value *from, Value *to) {
                      laneByLane(region, [&] {
                        region.function.emitIf(builder.CreateICmpULT(from, to), "my.chunk", [&] {
                          region.call("__ompc_ordered_wait", builder.getVoidTy(), from);
                          loop.run(from, to);
                          region.call("__ompc_ordered_pass", builder.getVoidTy(), to);
                        });
                      });
                    });
                  });
}

Schedule hostScheduleOf(const RegionPlan &plan) {
  const Clause *clause = plan.clause(OMPC_schedule);
  const auto is = [&](llvm::StringRef kind) { return clause && clause->has(kind); };
  const Schedule base = is("dynamic")             ? Schedule::BaseDynamicChunked
                        : is("guided")            ? Schedule::BaseGuidedChunked
                        : is("runtime")           ? Schedule::BaseRuntime
                        : clause && clause->value ? Schedule::BaseStaticChunked
                                                  : Schedule::BaseStatic;
  return base |
         (plan.clause(OMPC_ordered) ? Schedule::ModifierOrdered : Schedule::ModifierUnordered);
}

/// libomp passes the turn on by counting finished iterations, so the empty ones of a
/// non-rectangular nest must finish too.
void runOrderedOnHost(const LoopRunner &loop, Value *first, Value *end) {
  const Region &region = loop.region;
  // Programs leave the clause's number out when it is 1, and then only the directives tell.
  const bool isDoacross = region.plan.valueOf(OMPC_ordered) ||
                          llvm::any_of(region.plan.uses.regions, [&](const RegionPlan *inside) {
                            return inside->kind == OMPD_ordered && !inside->body &&
                                   inside->enclosing(OMPD_for) == &region.plan;
                          });
  region.stride(first, end, region.builder.getInt64(1), "iteration", [&](Value *iteration) {
    if (isDoacross)
      region.callHere(OMPRTL___kmpc_ordered);
    loop.run(iteration);
    if (isDoacross)
      region.callHere(OMPRTL___kmpc_end_ordered);
    region.callHere(OMPRTL___kmpc_dispatch_fini_8u);
  });
}

void runOnHost(const LoopRunner &loop, Value *first, Value *end, Value *chunk) {
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  const Schedule schedule = hostScheduleOf(region.plan);
  const auto run = [&](Value *from, Value *to) {
    region.plan.clause(OMPC_ordered) ? runOrderedOnHost(loop, from, to) : loop.run(from, to);
  };
  if (schedule == Schedule::UnorderedStatic || schedule == Schedule::UnorderedStaticChunked)
    return withStaticShare(region, Among::Threads, first, end, chunk,
                           [&](const Share &share) { runChunks(region, share, end, chunk, run); });

  FunctionEmitter &function = region.function;
  const RangeSlots slots(region);
  function.emitIf(builder.CreateICmpULT(first, end), "any.iterations", [&] {
    region.callHere(OMPRTL___kmpc_dispatch_init_8u,
                    {builder.getInt32(unsigned(schedule | Schedule::ModifierMonotonic)), first,
                     builder.CreateSub(end, builder.getInt64(1)), builder.getInt64(1),
                     chunk ? chunk : builder.getInt64(1)});
    llvm::BasicBlock *ask = function.createBlock("dispatch.next");
    function.enterBlock(ask);
    Value *got = region.callHere(OMPRTL___kmpc_dispatch_next_8u,
                                 {slots.isLast, slots.first, slots.last, slots.stride});
    function.emitIf(builder.CreateIsNotNull(got), "dispatch", [&] {
      Value *from = slots.load(slots.first, "first");
      run(from, slots.loadEnd());
      builder.CreateBr(ask);
    });
  });
}

} // namespace

void emitFor(const Region &region) {
  const RegionPlan &plan = region.plan;
  FunctionEmitter &function = region.function;
  Value *chunk = plan.isOnDevice ? deviceChunkOf(region, false) : chunkOf(region, OMPC_schedule);
  const LoopRunner loop(region);
  Value *first = region.builder.getInt64(0), *end = loop.space.count;
  if (plan.teamFirst) {
    first = function.load(function.addressOf(*plan.teamFirst));
    end = function.load(function.addressOf(*plan.teamEnd));
  }

  if (!plan.isOnDevice)
    runOnHost(loop, first, end, chunk);
  else if (plan.clause(OMPC_ordered))
    runOrderedOnDevice(loop, end, chunk);
  else
    runOnDevice(loop, Among::Threads, first, end, chunk);
  loop.finish();
  region.closingBarrier();
}

void emitGridLoop(const Region &region) {
  Value *chunk = deviceChunkOf(region, true);
  const LoopRunner loop(region);
  runOnDevice(loop, Among::Grid, region.builder.getInt64(0), loop.space.count, chunk);
  loop.finish();
}

void emitDistribute(const Region &region) {
  const RegionPlan &plan = region.plan;
  FunctionEmitter &function = region.function;
  Value *chunk = chunkOf(region, OMPC_dist_schedule);
  const auto shareOut = [&](Value *count, RunRange run) {
    withStaticShare(region, Among::Teams, region.builder.getInt64(0), count, chunk,
                    [&](const Share &share) { runChunks(region, share, count, chunk, run); });
  };
  if (!plan.teamFirst) {
    const LoopRunner loop(region);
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
    privates.startIteration(number);
    for (const auto &[index, section] : llvm::enumerate(sections))
      function.emitIf(builder.CreateICmpEQ(number, builder.getInt64(index)), "section", [&] {
        region.emitAsBody([&] {
          for (const Stmt *statement : section)
            function.emit(*statement);
        });
        if (index + 1 == sections.size())
          privates.copyOut();
      });
  };
  Value *count = builder.getInt64(sections.size()), *one = builder.getInt64(1);
  withStaticShare(region, Among::Threads, builder.getInt64(0), count, one,
                  [&](const Share &share) {
                    runChunks(region, share, count, one, [&](Value *from, Value *to) {
                      region.stride(from, to, one, "section", runSection);
                    });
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
}

} // namespace ompc
