// A kernel has all its teams and threads from the start, so `teams` needs no code. `parallel` hands
// an outlined function to the threads that are waiting. A task runs at once, which satisfies every
// dependence and leaves nothing to wait for.
#include "codegen/offload/Offload.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"

namespace ompc {

using llvm::Value;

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
  const KernelPlan *kernel = region.plan.enclosingKernel();
  return region.target().kind != Target::Kind::Cpu &&
         !(parent && parent->enclosing(OMPD_parallel)) &&
         (!kernel || kernel->shape == KernelShape::Generic);
}

void device::emitParallel(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Function *outlined = outlineForThreads(region, emitWithPrivates);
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

void device::emitTask(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *isDeferred = region.ifCondition();
  Value *isFinal = builder.CreateZExt(region.condition(OMPC_final, false), builder.getInt32Ty());
  const auto inTask = [&](Code code) {
    Value *task = region.function.temporary(builder.getInt32Ty(), "task");
    builder.CreateStore(isFinal, task);
    Value *controls = region.call(Entry::SaveControls);
    region.callHere(OMPRTL___kmpc_omp_task_begin_if0, task);
    region.openmp.instrumentation().task(region, isDeferred, isFinal, code);
    region.callHere(OMPRTL___kmpc_omp_task_complete_if0, task);
    region.call(Entry::RestoreControls, controls);
  };
  if (region.plan.kind == OMPD_task)
    return inTask([&] { emitWithPrivates(region); });
  forEachLoopTask(region, [&](Value *first, Value *end) {
    inTask([&] {
      const FunctionEmitter::Scope scope(region.function);
      const LoopRunner loop(region);
      loop.run(first, end);
      loop.finish();
    });
  });
  if (!region.plan.clause(OMPC_nogroup))
    region.openmp.instrumentation().tasksAwaited();
}

void device::awaitTasks(const Region &region) {
  if (region.plan.kind == OMPD_taskgroup)
    region.emitContents();
  region.openmp.instrumentation().tasksAwaited();
}

} // namespace ompc
