// parallel, teams, worksharing loops and reductions on the host's threads.
#include "codegen/host/Host.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"

namespace ompc::host {

using llvm::Value;
using Schedule = OMPScheduleType;

void emitParallel(const Region &region) {
  llvm::Function *outlined = outlineForThreads(region, [](const Region &inside) {
    broadcastItems(inside, OMPC_copyin);
    emitWithPrivates(inside);
  });
  llvm::IRBuilder<> &builder = region.builder;
  const RegionPlan &plan = region.plan;
  if (plan.clause(OMPC_if) || plan.clause(OMPC_num_threads)) {
    Value *condition = region.ifCondition();
    region.callHere(OMPRTL___kmpc_push_num_threads,
                    builder.CreateSelect(condition,
                                         region.integer(OMPC_num_threads, builder.getInt32(0)),
                                         builder.getInt32(1)));
  }
  if (const Clause *binding = plan.clause(OMPC_proc_bind))
    region.callHere(OMPRTL___kmpc_push_proc_bind,
                    builder.getInt32(unsigned(binding->has("close")    ? OMP_PROC_BIND_close
                                              : binding->has("spread") ? OMP_PROC_BIND_spread
                                                                       : OMP_PROC_BIND_master)));
  // In a program that has ompc's runtime, the threads must learn of their contention group.
  llvm::FunctionCallee fork = region.openmp.builder.getOrCreateRuntimeFunction(
      region.openmp.module.module, OMPRTL___kmpc_fork_call);
  Value *ours = declareEntry(region.openmp.module.module, Entry::ForkInGroup);
  builder.CreateCall(
      fork.getFunctionType(),
      builder.CreateSelect(builder.CreateIsNotNull(ours), ours, fork.getCallee(), "fork"),
      {region.ident(), builder.getInt32(1), outlined, packCaptures(region)});
}

void emitTeams(const Region &region) {
  llvm::Function *outlined = outlineForThreads(region, emitWithPrivates);
  llvm::IRBuilder<> &builder = region.builder;
  Value *teams = region.integer(OMPC_num_teams, builder.getInt32(0));
  teams = builder.CreateSelect(region.ifCondition(), teams, builder.getInt32(1));
  Value *threads = region.integer(OMPC_thread_limit, builder.getInt32(0));
  region.call(Entry::ForkTeams, {teams, threads, outlined, packCaptures(region)});
}

static Schedule scheduleOf(const RegionPlan &plan) {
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
static void runOrdered(const LoopRunner &loop, Value *first, Value *end) {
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

void shareLoop(const LoopRunner &loop, Value *first, Value *end, Value *chunk) {
  const Region &region = loop.region;
  llvm::IRBuilder<> &builder = region.builder;
  const Schedule schedule = scheduleOf(region.plan);
  const Cancellable cancellable(region);
  const auto run = [&](Value *from, Value *to) {
    cancellable.run([&] {
      region.plan.clause(OMPC_ordered) ? runOrdered(loop, from, to) : loop.run(from, to);
    });
  };
  if (schedule == Schedule::UnorderedStatic || schedule == Schedule::UnorderedStaticChunked)
    return runStaticShare(region, Among::Threads, first, end, chunk, run);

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
      const Share share = slots.load();
      run(share.first, share.firstEnd);
      builder.CreateBr(ask);
    });
  });
}

// libomp folds the threads' results into each other in a tree, or for a small team into the
// original under a lock. To the builder a result is a pair of an address and a count, so that
// sections and structs go the same way as scalars.
void reduce(const Region &region, llvm::ArrayRef<PartialResult> results) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Type *pointer = builder.getPtrTy(), *i64 = builder.getInt64Ty();
  llvm::StructType *pair = llvm::StructType::get(pointer, i64);
  llvm::SmallVector<llvm::OpenMPIRBuilder::ReductionInfo> reductions;
  for (const PartialResult &result : results) {
    llvm::Function *foldAll =
        outline(region.openmp, region.plan, "combine_all",
                {{pointer, "into"}, {pointer, "from"}, {i64, "count"}}, [&](const Region &inside) {
                  llvm::Argument *argument = inside.function.function.arg_begin();
                  foldAlone(inside, {result.plan, argument, argument + 1, argument + 2, result.size,
                                     result.alignment, result.combiner});
                });
    const auto fold = [&, foldAll](InsertPoint place, Value *into, Value *from, Value *&folded) {
      builder.restoreIP(place);
      if (place.getBlock()->getParent() == &region.function.function)
        region.locate();
      builder.CreateCall(foldAll, {builder.CreateExtractValue(folded = into, 0),
                                   builder.CreateExtractValue(from, 0),
                                   builder.CreateExtractValue(from, 1)});
      return llvm::OpenMPIRBuilder::InsertPointOrErrorTy(builder.saveIP());
    };
    reductions.emplace_back(pair, storeSlots(region, {result.original, result.count}),
                            storeSlots(region, {result.values, result.count}),
                            llvm::OpenMPIRBuilder::EvalKind::Scalar, fold, nullptr, nullptr,
                            nullptr);
  }
  llvm::Instruction *end = builder.CreateUnreachable(); // the builder splits only whole blocks
  builder.SetInsertPoint(end);
  llvm::cantFail(region.openmp.builder.createReductions(
      builder, region.function.allocaPoint(), reductions,
      llvm::SmallVector<bool>(results.size(), /*by reference=*/false), /*IsNoWait=*/true));
  region.resume(InsertPoint(end->getParent(), end->getParent()->end()));
  end->eraseFromParent();
}

} // namespace ompc::host
