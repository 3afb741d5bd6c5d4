// task, taskloop, taskgroup, taskwait and target tasks. When the module is finished,
// OpenMPIRBuilder moves a task's code into a function, and has libomp carry the values that it
// uses.
#include "codegen/host/Host.h"
#include "codegen/openmp/Constructs.h"
#include "codegen/openmp/Outline.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc::host {
namespace {

using llvm::CallInst, llvm::Value;

/// omp_default_mem_alloc
Value *defaultMemory(llvm::IRBuilder<> &builder) {
  return builder.CreateIntToPtr(builder.getInt64(1), builder.getPtrTy());
}

/// The builder's calls lack three things: the directive's place, a list of dependences that is made
/// at run time, and the flag with which a task awaits its event. `events` are to hold that event.
void completeTask(const Region &region, Dependences dependences, std::vector<Value *> events = {}) {
  region.openmp.afterOutlining.push_back([&openmp = region.openmp.builder, place = region.ident(),
                                          before = region.builder.GetInsertBlock(), dependences,
                                          events] {
    auto &task = cast<CallInst>(*llvm::find_if(*before->getSingleSuccessor(), [](auto &each) {
      return llvm::is_contained({Entry::AllocateTask, Entry::AllocateTargetTask},
                                entryCalledBy(&each));
    }));
    const auto call = [&](llvm::IRBuilder<> &&at, omp::RuntimeFunction entry, auto... more) {
      return at.CreateCall(openmp.getOrCreateRuntimeFunctionPtr(entry),
                           {place, task.getArgOperand(1), &task, more...});
    };
    auto *submit = cast<CallInst>(*llvm::find_if(
        task.users(), [](llvm::User *user) { return entryCalledBy(user) == Entry::SubmitTask; }));
    submit->setArgOperand(0, place);
    if (dependences.count) {
      call(llvm::IRBuilder<>(submit), OMPRTL___kmpc_omp_task_with_deps, dependences.count,
           dependences.array, openmp.Builder.getInt32(0),
           llvm::ConstantPointerNull::get(openmp.Builder.getPtrTy()));
      submit->eraseFromParent();
    }
    if (events.empty())
      return;
    constexpr uint32_t Detachable = 0x40;
    task.setArgOperand(2, llvm::IRBuilder<>(&task).CreateOr(task.getArgOperand(2), Detachable));
    CallInst *event =
        call(llvm::IRBuilder<>(task.getNextNode()), OMPRTL___kmpc_task_allow_completion_event);
    for (Value *handle : events)
      llvm::IRBuilder<>(event->getNextNode()).CreateStore(event, handle);
  });
}

/// `body` finds the leaf's captures bound, and the values of `range` in its last arguments.
void createTask(const Region &region, llvm::ArrayRef<Value *> range,
                llvm::function_ref<void(const Region &)> body) {
  const RegionPlan &plan = region.plan;
  llvm::IRBuilder<> &builder = region.builder;
  std::vector<Parameter> parameters = parametersOf(builder, plan);
  parameters.insert(parameters.end(), range.size(), {builder.getInt64Ty(), "iteration"});
  llvm::Function *outlined = outline(region.openmp, plan, plan.function->name + "_task", parameters,
                                     [&](const Region &inside) {
                                       bindArguments(inside, 0);
                                       body(inside);
                                     });
  OwnCopies copies(region);
  std::vector<Value *> arguments, events;
  for (const Capture &capture : plan.captures) {
    Value *&argument = arguments.emplace_back(pack(region, capture));
    const VariablePlan *sharing = plan.planOf(*capture.variable);
    if (capture.isByValue || !sharing || sharing->sharing != Sharing::FirstPrivate)
      continue;
    Value *original = std::exchange(argument, copies.add(*capture.variable, argument));
    if (sharing->clause && sharing->clause->kind == OMPC_detach)
      events = {original, argument};
  }
  llvm::append_range(arguments, range);

  // Outside parallel regions, no other thread could take the task.
  Value *isDeferred = builder.CreateIsNotNull(region.call(Entry::Level));
  isDeferred = builder.CreateAnd(isDeferred, region.ifCondition(), "deferred");
  const Dependences dependences = emitDependences(region);
  if (dependences.count)
    region.function.emitIf(builder.CreateNot(isDeferred), "undeferred",
                           [&] { awaitDependences(region, dependences); });
  Value *isFinal = region.condition(OMPC_final, false);
  Value *priority =
      plan.clause(OMPC_priority) ? region.integer(OMPC_priority, builder.getInt32(0)) : nullptr;

  const auto run = [&] {
    builder.CreateCall(outlined, arguments);
    copies.release();
  };
  completeTask(region, dependences, events);
  region.resume(region.openmp.builder.createTask(builder, region.function.allocaPoint(),
                                                 region.bodyOf(run), /*Tied=*/true, isFinal,
                                                 isDeferred, {}, false, nullptr, priority));
}

void createLoopTasks(const Region &region) {
  forEachLoopTask(region, [&](Value *first, Value *end) {
    createTask(region, {first, end}, [](const Region &inside) {
      llvm::Argument *range = inside.function.function.arg_end() - 2;
      const LoopRunner loop(inside);
      Cancellable(inside).run([&] { loop.run(range, range + 1); });
      loop.finish();
    });
  });
}

} // namespace

void emitTask(const Region &region) { createTask(region, {}, emitWithPrivates); }

void emitTaskloop(const Region &region) {
  if (region.plan.clause(OMPC_nogroup))
    return createLoopTasks(region);
  inTaskgroup(region, [&] { createLoopTasks(region); });
}

void emitTaskwait(const Region &region) {
  if (region.plan.kind == OMPD_taskyield)
    region.openmp.builder.createTaskyield(region.builder);
  else if (region.plan.clause(OMPC_nowait)) // an empty task, for later ones to depend on
    createTask(region, {}, [](const Region &) {});
  else if (region.plan.clause(OMPC_depend))
    awaitDependences(region, emitDependences(region));
  else
    region.openmp.builder.createTaskwait(region.builder);
}

void inTaskgroup(const Region &region, Code code) {
  region.resume(region.openmp.builder.createTaskgroup(region.builder, region.function.allocaPoint(),
                                                      region.bodyOf(code)));
}

Value *OwnCopies::add(const VarDecl &variable, Value *original) {
  llvm::IRBuilder<> &builder = region.builder;
  Value *bytes = region.function.sizeOf(variable.type);
  const uint64_t alignment = std::max(variable.type.alignment(), variable.alignment);
  Value *copy =
      region.call(OMPRTL___kmpc_aligned_alloc,
                  {region.thread(), builder.getInt64(alignment), bytes, defaultMemory(builder)});
  copy->setName("own." + variable.name);
  builder.CreateMemCpy(copy, llvm::Align(), original, llvm::Align(), bytes);
  return copies.emplace_back(copy);
}

void OwnCopies::release() const {
  for (Value *copy : copies)
    region.openmp.builder.createOMPFree(region.builder, copy, defaultMemory(region.builder));
}

TargetTask::TargetTask(const Region &region)
    : isDeferred(region.plan.clause(OMPC_nowait)), region(region) {
  if (!isDeferred)
    awaitDependences(region, emitDependences(region));
}

// The runtime gives target tasks to threads of its own, so they run while the program goes on.
void TargetTask::run(Code code) const {
  if (!isDeferred)
    return code();
  // What the code puts on the stack, the offload arrays above all, is the task's own.
  const auto body = [&](Value *, Value *, InsertPoint slots) {
    const llvm::SaveAndRestore own(region.function.slotsBlock, slots.getBlock());
    code();
    return llvm::Error::success();
  };
  completeTask(region, emitDependences(region));
  region.resume(region.openmp.builder.emitTargetTask(
      body, region.builder.getInt64(-1), region.ident(), region.function.allocaPoint(), {},
      llvm::OpenMPIRBuilder::TargetDataRTArgs(), /*HasNoWait=*/true));
}

} // namespace ompc::host
