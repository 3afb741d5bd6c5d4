// Works on the finished module, so that no lowering need know of the checker to be seen by it.
#include "codegen/check/Checks.h"

#include "frontend/library/Routines.h"

namespace ompc {
namespace {

using llvm::CallInst, llvm::IRBuilder, llvm::Value;
using Note = llvm::function_ref<void(IRBuilder<> &builder, CallInst &call)>;
enum Side { Before, After };

void addToCalls(llvm::Function *function, Side side, Note note) {
  if (!function || !function->isDeclaration())
    return;
  for (llvm::User *user : llvm::to_vector(function->users())) {
    auto *call = dyn_cast<CallInst>(user);
    if (!call || call->getCalledFunction() != function)
      continue;
    IRBuilder<> builder(side == Before ? call : call->getNextNode());
    note(builder, *call);
  }
}

void announce(llvm::Module &module, llvm::ArrayRef<llvm::StringRef> names, Side side,
              llvm::StringRef event) {
  for (const llvm::StringRef name : names)
    addToCalls(module.getFunction(name), side,
               [&](IRBuilder<> &builder, CallInst &) { callChecker(builder, event); });
}

/// The lock is the last argument. An ordered loop has none, and is its team's only one.
Value *lockOf(IRBuilder<> &builder, const CallInst &call) {
  Value *last = call.arg_empty() ? nullptr : call.getArgOperand(call.arg_size() - 1);
  return last && last->getType()->isPointerTy()
             ? last
             : llvm::ConstantPointerNull::get(builder.getPtrTy());
}

void checkOnDevice(llvm::Module &module) {
  for (llvm::Function &function : module) {
    const Routine &routine = routineNamed(function.getName());
    if (routine.has(Routine::TakesLock))
      addToCalls(&function, After, [](IRBuilder<> &builder, CallInst &call) {
        Value *isTaken = call.getType()->isVoidTy()
                             ? builder.getInt64(true)
                             : builder.CreateZExt(&call, builder.getInt64Ty());
        callChecker(builder, "lock", {lockOf(builder, call), isTaken});
      });
    if (routine.has(Routine::ReleasesLock))
      addToCalls(&function, Before, [](IRBuilder<> &builder, CallInst &call) {
        callChecker(builder, "unlock", lockOf(builder, call));
      });
  }
  announce(module, {"__kmpc_flush"}, Before, "flush");
  // A team of one thread has no barrier to show.
  announce(module, {"__kmpc_barrier", "__kmpc_parallel_60"}, After, "tasks_awaited");

  for (const auto &[name, bytes] :
       {std::pair("__kmpc_alloc_shared", 0), {"__ompc_allocate_copy", 1}})
    addToCalls(module.getFunction(name), After, [&](IRBuilder<> &builder, CallInst &call) {
      callChecker(builder, "team_variable", {&call, call.getArgOperand(bytes)});
    });
  for (const char *name : {"__kmpc_free_shared", "omp_free"})
    addToCalls(module.getFunction(name), Before, [](IRBuilder<> &builder, CallInst &call) {
      callChecker(builder, "device_release",
                  {llvm::ConstantPointerNull::get(builder.getPtrTy()), call.getArgOperand(0)});
    });
}

void checkOnHost(llvm::Module &module) {
  announce(module, {"__kmpc_omp_taskwait"}, After, "taskwait");
  announce(module, {"__kmpc_barrier"}, After, "barrier");
  announce(module, {"__kmpc_taskgroup", "__kmpc_fork_call"}, Before, "group_begins");
  announce(module, {"__kmpc_end_taskgroup", "__kmpc_fork_call"}, After, "group_ends");

  constexpr llvm::StringRef Releases[] = {"__kmpc_end_critical",
                                          "__kmpc_end_ordered",
                                          "__kmpc_flush",
                                          "__kmpc_reduce",
                                          "__kmpc_copyprivate",
                                          "__kmpc_omp_task",
                                          "__kmpc_cancel",
                                          "__ompc_cancel",
                                          "omp_unset_",
                                          "pthread_",
                                          "sem_",
                                          "mtx_",
                                          "cnd_",
                                          "MPI_"};
  for (const llvm::Function &function : module)
    if (llvm::any_of(Releases,
                     [&](llvm::StringRef start) { return function.getName().starts_with(start); }))
      announce(module, function.getName(), Before, "host_release");

  // The checker makes these calls itself.
  for (const llvm::StringRef name :
       {"malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "free",
        "__kmpc_omp_task_alloc", "__kmpc_omp_target_task_alloc", "__kmpc_omp_task",
        "__kmpc_omp_task_with_deps", "__kmpc_omp_taskwait_deps_51"})
    if (llvm::Function *function = module.getFunction(name); function && function->isDeclaration())
      function->setName("__ompc_checked_" + name.ltrim('_'));
}

} // namespace

void checkRuntimeCalls(llvm::Module &module, bool isDevice) {
  (isDevice ? checkOnDevice : checkOnHost)(module);
}

} // namespace ompc
