// Cuts the iterations of a `taskloop` into the tasks that it asks for (OpenMP 5.2, 12.6).
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/loops/IterationSpace.h"

namespace ompc {

using llvm::Value;

/// How many iterations each task of a taskloop gets, and how many of the tasks get one more.
static std::pair<Value *, Value *> divideAmongTasks(const Region &region, Value *count) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *one = builder.getInt64(1), *tasks;
  if (const Clause *grainsize = region.plan.clause(OMPC_grainsize)) {
    Value *grain = larger(builder, region.integer(*grainsize->value, builder.getInt64Ty()), one);
    if (grainsize->has("strict"))
      return {grain, builder.getInt64(0)};
    tasks = builder.CreateUDiv(count, grain);
  } else if (const Expr *asked = region.plan.valueOf(OMPC_num_tasks)) {
    tasks = region.integer(*asked, builder.getInt64Ty());
  } else if (region.plan.isOnDevice) {
    tasks = one; // more would only run one after the other
  } else {
    constexpr uint64_t TasksPerThread = 8;
    tasks = builder.CreateMul(builder.CreateZExt(region.threadCount(), builder.getInt64Ty()),
                              builder.getInt64(TasksPerThread));
  }
  tasks = larger(builder, smaller(builder, tasks, count), one, "tasks");
  return {builder.CreateUDiv(count, tasks, "grain"), builder.CreateURem(count, tasks, "extra")};
}

void forEachLoopTask(const Region &region, RunRange task) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *one = builder.getInt64(1), *count = IterationSpace(region, *region.plan.loops).count;
  const auto [grain, extra] = divideAmongTasks(region, count);
  const auto startOf = [&](Value *number) {
    return smaller(
        builder,
        builder.CreateAdd(builder.CreateMul(number, grain), smaller(builder, number, extra)),
        count);
  };
  Value *tasks = divideUp(builder, builder.CreateSub(count, extra), larger(builder, grain, one));
  region.repeat(tasks, "task", [&](Value *number) {
    Value *first = startOf(number);
    task(first, startOf(builder.CreateAdd(number, one)));
  });
}

} // namespace ompc
