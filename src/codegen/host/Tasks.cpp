// task, taskloop, taskgroup and taskwait. On a device a task runs at once, which satisfies every
// dependence and leaves nothing to wait for.
#include "codegen/host/Tasks.h"

#include "codegen/host/Dependences.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"
#include "codegen/openmp/loops/Loops.h"

namespace ompc {
namespace {

using llvm::Value;

/// libomp's kmp_task_t: the shared block, the routine, a part number, and two optional words.
constexpr uint64_t TaskHeaderBytes = 40, PriorityOffset = 32;
enum TaskFlag : uint32_t { Tied = 1, Final = 2, AtOnce = 4, HasPriority = 0x20, Detachable = 0x40 };

Value *isFinal(const Region &region) {
  const Expr *condition = region.plan.valueOf(OMPC_final);
  return condition ? region.function.condition(*condition) : region.builder.getFalse();
}

/// The nesting level at which this thread runs a team's own code, or 0 outside `teams`.
Value *teamsLevel(const Region &region) {
  llvm::Module &module = region.openmp.module.module;
  constexpr llvm::StringRef Name = "__ompc_teams_level";
  llvm::GlobalVariable *level = module.getNamedGlobal(Name);
  if (!level)
    level = new llvm::GlobalVariable(module, region.builder.getInt32Ty(), false,
                                     llvm::GlobalValue::WeakODRLinkage, region.builder.getInt32(0),
                                     Name, nullptr, llvm::GlobalValue::GeneralDynamicTLSModel);
  return region.builder.CreateThreadLocalAddress(level);
}

Value *nestingLevel(const Region &region) {
  return region.call("omp_get_level", region.builder.getInt32Ty());
}

Value *flagsOf(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  const RegionPlan &plan = region.plan;
  Value *flags = builder.getInt32(Tied | (plan.clause(OMPC_priority) ? HasPriority : 0) |
                                  (plan.clause(OMPC_detach) ? Detachable : 0));
  const auto addIf = [&](Value *condition, TaskFlag flag) {
    flags = builder.CreateSelect(condition, builder.CreateOr(flags, flag), flags, "flags");
  };
  addIf(isFinal(region), Final);
  // See withTasksAtOnce. Target tasks have a queue of their own.
  if (!isTargetFamily(plan.kind)) {
    Value *level = builder.CreateLoad(builder.getInt32Ty(), teamsLevel(region), "teams.level");
    addIf(builder.CreateICmpEQ(nestingLevel(region), level), AtOnce);
  }
  return flags;
}

Value *allocateTask(const Region &region, llvm::ArrayRef<TaskSlot> slots, llvm::Function *entry) {
  llvm::IRBuilder<> &builder = region.builder;
  const RegionPlan &plan = region.plan;
  Value *bytes = builder.getInt64(TaskHeaderBytes);
  for (const TaskSlot &slot : slots)
    if (slot.copiedBytes)
      bytes = builder.CreateAdd(
          bytes, builder.CreateAdd(slot.copiedBytes, builder.getInt64(slot.alignment.value())));
  llvm::SmallVector<Value *> arguments{flagsOf(region), bytes,
                                       builder.getInt64(slots.size() * sizeof(void *)), entry};

  // libomp gives target tasks to threads of its own, so they run while the program goes on.
  if (isTargetFamily(plan.kind))
    arguments.push_back(builder.getInt64(-1));
  Value *task = region.callHere(isTargetFamily(plan.kind) ? OMPRTL___kmpc_omp_target_task_alloc
                                                          : OMPRTL___kmpc_omp_task_alloc,
                                arguments);
  task->setName("task");
  return task;
}

void fillTask(const Region &region, Value *task, llvm::ArrayRef<TaskSlot> slots) {
  llvm::IRBuilder<> &builder = region.builder;
  if (region.plan.clause(OMPC_priority))
    builder.CreateStore(region.integer(OMPC_priority, builder.getInt32(0)),
                        builder.CreatePtrAdd(task, builder.getInt64(PriorityOffset)));

  Value *shared = builder.CreateLoad(builder.getPtrTy(), task, "task.slots");
  Value *free = builder.CreatePtrAdd(task, builder.getInt64(TaskHeaderBytes));
  llvm::Align aligned(8); // an object's size is a multiple of its alignment
  for (const auto &[index, slot] : llvm::enumerate(slots)) {
    Value *value = slot.value;
    if (slot.copiedBytes) {
      if (slot.alignment > aligned) {
        Value *negated = builder.CreateNeg(builder.CreatePtrToInt(free, builder.getInt64Ty()));
        free = builder.CreatePtrAdd(free, builder.CreateAnd(negated, slot.alignment.value() - 1));
      }
      value = free;
      value->setName("own." + slot.name);
      builder.CreateMemCpy(value, llvm::Align(), slot.value, llvm::Align(), slot.copiedBytes);
      free = builder.CreatePtrAdd(free, slot.copiedBytes);
      aligned = slot.alignment;
    }
    builder.CreateStore(value,
                        builder.CreateConstInBoundsGEP1_64(builder.getPtrTy(), shared, index));
  }
}

void submit(const Region &region, Value *task, llvm::Function *entry) {
  llvm::IRBuilder<> &builder = region.builder;
  const Dependences dependences = emitDependences(region);
  const auto defer = [&] {
    if (!dependences.count)
      region.callHere(OMPRTL___kmpc_omp_task, task);
    else
      region.callHere(OMPRTL___kmpc_omp_task_with_deps,
                      {task, dependences.count, dependences.array, builder.getInt32(0),
                       llvm::ConstantPointerNull::get(builder.getPtrTy())});
  };
  // On a device construct, `if` chooses the device instead.
  if (!region.plan.clause(OMPC_if) || isTargetFamily(region.plan.kind))
    return defer();
  region.function.emitIf(region.ifCondition(), "deferred", defer, [&] {
    awaitDependences(region, dependences);
    Value *thread = region.callHere(OMPRTL___kmpc_omp_task_begin_if0, task)->getArgOperand(1);
    builder.CreateCall(entry, {thread, task});
    region.callHere(OMPRTL___kmpc_omp_task_complete_if0, task);
  });
}

llvm::SmallVector<TaskSlot> slotsOfCaptures(const Region &region) {
  return llvm::map_to_vector(region.plan.captures, [&](const Capture &capture) -> TaskSlot {
    const VarDecl &variable = *capture.variable;
    const VariablePlan *plan = region.plan.planOf(variable);
    if (capture.isByValue || !plan || plan->sharing != Sharing::FirstPrivate)
      return {pack(region, capture)};
    return {pack(region, capture), region.function.sizeOf(variable.type), variable.name,
            llvm::Align(variable.type.alignment())};
  });
}

void runAtOnce(const Region &region, Code code) {
  llvm::IRBuilder<> &builder = region.builder;
  region.ifCondition();
  Value *task = region.function.temporary(builder.getInt32Ty(), "task");
  builder.CreateStore(builder.CreateZExt(isFinal(region), builder.getInt32Ty()), task);
  region.callHere(OMPRTL___kmpc_omp_task_begin_if0, task);
  code();
  region.callHere(OMPRTL___kmpc_omp_task_complete_if0, task);
}

/// How many iterations each task of a taskloop gets, and how many of the tasks get one more.
std::pair<Value *, Value *> divideAmongTasks(const Region &region, Value *count) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *one = builder.getInt64(1), *tasks;
  if (const Clause *grainsize = region.plan.clause(OMPC_grainsize)) {
    Value *grain = larger(builder, region.integer(*grainsize->value, builder.getInt64Ty()), one);
    if (grainsize->has("strict"))
      return {grain, builder.getInt64(0)};
    tasks = builder.CreateUDiv(count, grain);
  } else if (const Expr *asked = region.plan.valueOf(OMPC_num_tasks)) {
    tasks = region.integer(*asked, builder.getInt64Ty());
  } else {
    constexpr uint64_t TasksPerThread = 8;
    tasks = builder.CreateMul(builder.CreateZExt(region.threadCount(), builder.getInt64Ty()),
                              builder.getInt64(TasksPerThread));
  }
  tasks = larger(builder, smaller(builder, tasks, count), one, "tasks");
  return {builder.CreateUDiv(count, tasks, "grain"), builder.CreateURem(count, tasks, "extra")};
}

void createLoopTasks(const Region &region) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Type *i64 = builder.getInt64Ty();
  Value *count = IterationSpace(region, *region.plan.loops).count;
  const auto [grain, extra] = divideAmongTasks(region, count);
  Value *tasks = divideUp(builder, builder.CreateSub(count, extra),
                          larger(builder, grain, builder.getInt64(1)));
  region.repeat(tasks, "task", [&](Value *number) {
    const auto startOf = [&](Value *task) {
      return smaller(
          builder, builder.CreateAdd(builder.CreateMul(task, grain), smaller(builder, task, extra)),
          count);
    };
    llvm::SmallVector<TaskSlot> slots = slotsOfCaptures(region);
    const size_t range = slots.size();
    slots.append({{startOf(number)}, {startOf(builder.CreateAdd(number, builder.getInt64(1)))}});
    emitDeferred(region, slots, [&](const Region &inside, Value *own) {
      unpackCaptures(inside, own);
      const LoopRunner loop(inside);
      Value *first = loadSlot(inside, own, range, i64, "first");
      loop.run(first, loadSlot(inside, own, range + 1, i64, "end"));
      loop.finish();
    });
  });
}

} // namespace

void emitDeferred(const Region &region, llvm::ArrayRef<TaskSlot> slots,
                  llvm::function_ref<void(const Region &, Value *)> body) {
  llvm::IRBuilder<> &builder = region.builder;
  llvm::Function *entry = outline(
      region.openmp, region.plan, region.plan.function->name + "_task",
      {{builder.getInt32Ty(), "thread"}, {builder.getPtrTy(), "task"}},
      [&](const Region &inside) {
        body(inside,
             builder.CreateLoad(builder.getPtrTy(), inside.function.function.getArg(1), "slots"));
      },
      builder.getInt32Ty());
  region.locate();
  Value *task = allocateTask(region, slots, entry);

  llvm::SmallVector<TaskSlot> filled(slots);
  if (const Clause *detach = region.plan.clause(OMPC_detach)) {
    // The event exists only now, and both the creator and the task must know it.
    const VarDecl &handle = *detach->items.front().variable;
    Value *event = builder.CreatePtrToInt(
        region.callHere(OMPRTL___kmpc_task_allow_completion_event, task), builder.getInt64Ty());
    region.function.store(region.function.addressOf(handle), event);
    for (const auto &[slot, capture] : llvm::zip(filled, region.plan.captures))
      if (capture.variable == &handle)
        slot.value = event;
  }
  fillTask(region, task, filled);
  submit(region, task, entry);
}

void emitTask(const Region &region) {
  const auto body = [](const Region &inside) {
    const Privates privates(inside);
    inside.emitContents();
    privates.finish();
  };
  if (region.plan.isOnDevice)
    return runAtOnce(region, [&] { body(region); });
  emitDeferred(region, slotsOfCaptures(region), [&](const Region &inside, Value *slots) {
    unpackCaptures(inside, slots);
    body(inside);
  });
}

void inTaskgroup(const Region &region, Code code) {
  region.callHere(OMPRTL___kmpc_taskgroup);
  code();
  region.callHere(OMPRTL___kmpc_end_taskgroup);
}

// No other thread could take such a task, but libomp would put it in a queue that it has not made.
void withTasksAtOnce(const Region &region, Code code) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *level = teamsLevel(region);
  Value *outer = builder.CreateLoad(builder.getInt32Ty(), level, "outer.level");
  builder.CreateStore(nestingLevel(region), level);
  code();
  builder.CreateStore(outer, level);
}

// The limit belongs to the current task, so the code gets a task of its own.
void withThreadLimit(const Region &region, Value *limit, Code code) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *task =
      region.callHere(OMPRTL___kmpc_omp_task_alloc,
                      {builder.getInt32(Tied), builder.getInt64(TaskHeaderBytes),
                       builder.getInt64(0), llvm::ConstantPointerNull::get(builder.getPtrTy())});
  region.callHere(OMPRTL___kmpc_omp_task_begin_if0, task);
  region.callHere(OMPRTL___kmpc_set_thread_limit, limit);
  code();
  region.callHere(OMPRTL___kmpc_omp_task_complete_if0, task);
}

void emitTaskloop(const Region &region) {
  if (region.plan.isOnDevice)
    return runAtOnce(region, [&] { emitSerialLoop(region); });
  if (region.plan.clause(OMPC_nogroup))
    return createLoopTasks(region);
  inTaskgroup(region, [&] { createLoopTasks(region); });
}

void emitTaskgroup(const Region &region) {
  if (region.plan.isOnDevice)
    return region.emitContents();
  inTaskgroup(region, [&] { region.emitContents(); });
}

void emitTaskwait(const Region &region) {
  llvm::OpenMPIRBuilder &builder = region.openmp.builder;
  if (region.plan.isOnDevice)
    return;
  if (region.plan.kind == OMPD_taskyield)
    builder.createTaskyield(region.builder);
  else if (region.plan.clause(OMPC_nowait)) // an empty task, for later ones to depend on
    emitDeferred(region, {}, [](const Region &, Value *) {});
  else if (region.plan.clause(OMPC_depend))
    awaitDependences(region, emitDependences(region));
  else
    builder.createTaskwait(region.builder);
}

} // namespace ompc
