// parallel and teams. The host forks threads for both. A device has its teams from the start, and
// its runtime hands a parallel region to threads that are waiting.
#include "codegen/host/Tasks.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/Synchronization.h"
#include "codegen/openmp/data/Privatization.h"

namespace ompc {

using llvm::Value;

static void emitWithPrivates(const Region &region) {
  const Privates privates(region);
  region.emitContents();
  privates.finish();
}

static void emitCopyin(const Region &region) {
  for (const Clause *clause : region.plan.clauses)
    for (const ListItem &item : clause->items)
      if (clause->kind == OMPC_copyin)
        broadcast(region, region.builder.getInt32(0),
                  region.function.addressOf(*item.variable).pointer,
                  region.function.sizeOf(item.variable->type));
}

static llvm::Function *outlineRegion(const Region &region) {
  llvm::Type *pointer = region.builder.getPtrTy();
  return outline(region.openmp, region.plan,
                 region.plan.function->name + "_" + nameOf(region.plan.kind),
                 {{pointer, "thread"}, {pointer, "bound.thread"}, {pointer, "captures"}},
                 [](const Region &inside) {
                   unpackCaptures(inside, inside.function.function.getArg(2));
                   emitCopyin(inside);
                   if (inside.plan.kind == OMPD_teams)
                     return withTasksAtOnce(inside, [&] { emitWithPrivates(inside); });
                   emitWithPrivates(inside);
                 });
}

/// What the workers of a generic kernel call. It fetches the captures that the main thread posted.
static llvm::Function *emitWrapper(const Region &region, llvm::Function *outlined) {
  llvm::IRBuilder<> &builder = region.builder;
  const auto body = [&](const Region &inside) {
    Value *thread = inside.function.temporary(builder.getInt32Ty(), "thread.addr");
    Value *captures = inside.function.temporary(builder.getPtrTy(), "captures.addr");
    builder.CreateStore(inside.function.function.getArg(1), thread);
    inside.call(OMPRTL___kmpc_get_shared_variables, captures);
    builder.CreateCall(
        outlined, {thread, thread, builder.CreateLoad(builder.getPtrTy(), captures, "captures")});
  };
  llvm::Function *wrapper =
      outline(region.openmp, region.plan, outlined->getName() + "_wrapper",
              {{builder.getInt16Ty(), "level"}, {builder.getInt32Ty(), "thread"}}, body);
  wrapper->addParamAttr(0, llvm::Attribute::ZExt);
  return wrapper;
}

static bool mayHaveWorkers(const Region &region) {
  const RegionPlan *parent = region.plan.parent;
  const RegionPlan *target = region.plan.enclosing(OMPD_target);
  return region.target().kind != Target::Kind::Cpu &&
         !(parent && parent->enclosing(OMPD_parallel)) &&
         (!target || target->kernel->shape == KernelShape::Generic);
}

static void emitDeviceParallel(const Region &region, llvm::Function *outlined) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *wrapper = llvm::ConstantPointerNull::get(builder.getPtrTy());
  if (mayHaveWorkers(region))
    wrapper = emitWrapper(region, outlined);
  llvm::ConstantInt *unset = builder.getInt32(-1);
  region.callHere(OMPRTL___kmpc_parallel_60,
                  {builder.CreateZExt(region.ifCondition(), builder.getInt32Ty()),
                   region.integer(OMPC_num_threads, unset), /*binding*/ unset, outlined, wrapper,
                   packCaptures(region), builder.getInt64(region.plan.captures.size()),
                   /*strict*/ builder.getInt32(0)});
}

static void emitHostParallel(const Region &region, llvm::Function *outlined) {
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
  region.call(OMPRTL___kmpc_fork_call,
              {region.ident(), builder.getInt32(1), outlined, packCaptures(region)});
}

void emitParallel(const Region &region) {
  llvm::Function *outlined = outlineRegion(region);
  region.locate();
  if (region.plan.isOnDevice)
    emitDeviceParallel(region, outlined);
  else
    emitHostParallel(region, outlined);
}

void emitTeams(const Region &region) {
  if (region.plan.isOnDevice)
    return emitWithPrivates(region);
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Function *outlined = outlineRegion(region);
  region.locate();
  Value *teams = region.integer(OMPC_num_teams, builder.getInt32(0));
  teams = builder.CreateSelect(region.ifCondition(), teams, builder.getInt32(1));
  Value *threads = region.integer(OMPC_thread_limit, builder.getInt32(0));
  // A league that was sized for a GPU must not become as many host threads.
  if (region.plan.enclosing(OMPD_target))
    region.callHere(OMPRTL___kmpc_push_num_teams, {teams, threads});
  else
    region.callHere(OMPRTL___kmpc_push_num_teams_51, {teams, teams, threads});
  region.call(OMPRTL___kmpc_fork_teams,
              {region.ident(), builder.getInt32(1), outlined, packCaptures(region)});
}

} // namespace ompc
