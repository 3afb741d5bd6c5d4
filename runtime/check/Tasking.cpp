// Checked code calls libomp's tasking entries through this file, which makes the creator of a
// target task stand by while it runs, and notes what the program itself waits for.
#include "check/HostObjects.h"
#include "check/Lock.h"
#include "check/TargetTasks.h"

#include <condition_variable>
#include <set>
#include <utility>

namespace ompc::check {

/// The head of libomp's kmp_task_t.
struct LibompTask {
  void *shared;
  int32_t (*routine)(int32_t thread, LibompTask *task);
};

extern "C" {
using Ident = const abi::Ident *;
LibompTask *__kmpc_omp_task_alloc(Ident, int32_t, int32_t, size_t, size_t, void *);
LibompTask *__kmpc_omp_target_task_alloc(Ident, int32_t, int32_t, size_t, size_t, void *, int64_t);
int omp_get_level(), omp_get_num_threads(), omp_in_explicit_task();
int32_t __kmpc_omp_task(Ident, int32_t, LibompTask *);
int32_t __kmpc_omp_task_with_deps(Ident, int32_t, LibompTask *, int32_t, Dependence *, int32_t,
                                  Dependence *);
void __kmpc_omp_taskwait_deps_51(Ident, int32_t, int32_t, Dependence *, int32_t, Dependence *,
                                 int32_t);
}

namespace {

/// What a creator leaves for the thread that runs its task.
struct SubmittedTask {
  decltype(LibompTask::routine) routine;
  TaskPointer record;
  std::vector<HostObject> locals;
};

struct SubmittedTasks {
  std::mutex mutex;
  std::condition_variable changed;
  std::map<const LibompTask *, SubmittedTask> waiting;
  /// The tasks whose creators stand by.
  std::set<const TargetTask *> awaited;
};

/// The target task that this thread has allocated, and is about to submit.
thread_local LibompTask *allocated;
/// A task has been detached, or a kernel has waited for the host. Standing by could then last for
/// ever, so later tasks are left to libomp.
std::atomic<bool> tasksMayAwaitHost;

/// The number of the first task in each taskgroup and parallel region that this thread has begun.
std::vector<uint64_t> &groups() {
  static thread_local auto *const starts = new std::vector<uint64_t>;
  return *starts;
}

std::atomic<uint64_t> regionsBegun;

Phase &ownPhase() {
  static thread_local Phase phase;
  if (phase.region != regionsBegun)
    phase = {regionsBegun, 0};
  return phase;
}

/// This thread has launched a kernel in a phase, and has told no other of it yet.
thread_local bool hasUntoldKernels;

void finishIf(auto isAwaited) {
  if (TargetTasks::created == 0)
    return;
  const CheckerLock locked;
  the<TargetTasks>().finishIf(isAwaited);
}

void finishPredecessors(int32_t count, const Dependence *dependences) {
  if (TargetTasks::created == 0 || count == 0)
    return;
  const CheckerLock locked;
  the<TargetTasks>().finishPredecessors({dependences, dependences + count});
}

void dismiss(const TaskPointer &task) {
  SubmittedTasks &submitted = the<SubmittedTasks>();
  const std::lock_guard lock(submitted.mutex);
  submitted.awaited.erase(task.get());
  submitted.changed.notify_all();
}

int32_t runWithRecord(int32_t thread, LibompTask *task) {
  SubmittedTasks &submitted = the<SubmittedTasks>();
  std::unique_lock lock(submitted.mutex);
  SubmittedTask own = std::move(submitted.waiting.extract(task).mapped());
  lock.unlock();

  TargetTasks::current = own.record;
  std::swap(locals(), own.locals);
  own.routine(thread, task);
  std::swap(locals(), own.locals);
  TargetTasks::current = nullptr;
  {
    const CheckerLock locked;
    the<TargetTasks>().end(own.record);
  }
  dismiss(own.record);
  return 0;
}

int32_t runAtOnce(Ident place, int32_t thread, LibompTask *task, int32_t count,
                  Dependence *dependences) {
  allocated = nullptr;
  std::vector<Dependence> asWritten(dependences, dependences + count); // libomp merges repeats
  if (count > 0) // this thread may be the one to run the host's tasks that come first
    __kmpc_omp_taskwait_deps_51(place, thread, count, dependences, 0, nullptr, 0);
  const TaskPointer record = [&] {
    const CheckerLock locked;
    return the<TargetTasks>().begin(place, std::move(asWritten));
  }();

  SubmittedTasks &submitted = the<SubmittedTasks>();
  std::unique_lock lock(submitted.mutex);
  submitted.waiting[task] = {std::exchange(task->routine, runWithRecord), record, locals()};
  submitted.awaited.insert(record.get());
  lock.unlock();
  if (count > 0)
    __kmpc_omp_task_with_deps(place, thread, task, count, dependences, 0, nullptr);
  else
    __kmpc_omp_task(place, thread, task);

  // If libomp has been told to do without helper threads, nobody may start the task.
  constexpr std::chrono::seconds Patience(5);
  const auto isDismissed = [&] { return !submitted.awaited.contains(record.get()); };
  lock.lock();
  if (!submitted.changed.wait_for(lock, Patience, isDismissed) && submitted.waiting.contains(task))
    tasksMayAwaitHost = true;
  else
    submitted.changed.wait(lock, isDismissed);
  return 0;
}

} // namespace

std::optional<Phase> Phase::current() {
  if (omp_get_level() != 1 || omp_get_num_threads() == 1 || omp_in_explicit_task())
    return std::nullopt;
  hasUntoldKernels = true;
  return ownPhase();
}

void releaseCreator(const TaskPointer &task) {
  if (task) {
    tasksMayAwaitHost = true;
    dismiss(task);
  }
}

extern "C" {

LibompTask *__ompc_checked_kmpc_omp_task_alloc(Ident place, int32_t thread, int32_t flags,
                                               size_t bytes, size_t sharedBytes, void *routine) {
  constexpr int32_t Detachable = 0x40;
  if (flags & Detachable)
    tasksMayAwaitHost = true;
  return __kmpc_omp_task_alloc(place, thread, flags, bytes, sharedBytes, routine);
}

LibompTask *__ompc_checked_kmpc_omp_target_task_alloc(Ident place, int32_t thread, int32_t flags,
                                                      size_t bytes, size_t sharedBytes,
                                                      void *routine, int64_t device) {
  LibompTask *task =
      __kmpc_omp_target_task_alloc(place, thread, flags, bytes, sharedBytes, routine, device);
  allocated = tasksMayAwaitHost ? nullptr : task;
  return task;
}

int32_t __ompc_checked_kmpc_omp_task(Ident place, int32_t thread, LibompTask *task) {
  return task == allocated ? runAtOnce(place, thread, task, 0, nullptr)
                           : __kmpc_omp_task(place, thread, task);
}

int32_t __ompc_checked_kmpc_omp_task_with_deps(Ident place, int32_t thread, LibompTask *task,
                                               int32_t count, Dependence *dependences, int32_t,
                                               Dependence *) {
  if (task == allocated)
    return runAtOnce(place, thread, task, count, dependences);
  // The host's own tasks are not followed, so the wait is put down to their creator.
  finishPredecessors(count, dependences);
  return __kmpc_omp_task_with_deps(place, thread, task, count, dependences, 0, nullptr);
}

void __ompc_checked_kmpc_omp_taskwait_deps_51(Ident place, int32_t thread, int32_t count,
                                              Dependence *dependences, int32_t, Dependence *,
                                              int32_t isNowait) {
  const std::vector<Dependence> asWritten(dependences, dependences + count);
  __kmpc_omp_taskwait_deps_51(place, thread, count, dependences, 0, nullptr, isNowait);
  finishPredecessors(count, asWritten.data());
}

void __ompc_check_taskwait() {
  finishIf([](const TargetTask &task) { return task.creator == std::this_thread::get_id(); });
}

void __ompc_check_barrier() {
  const uint64_t passed = ++ownPhase().barriers;
  finishIf([=](const TargetTask &task) { return !task.phase || task.phase->barriers < passed; });
}

void __ompc_check_host_release() {
  if (std::exchange(hasUntoldKernels, false))
    finishIf([](const TargetTask &task) {
      return task.phase && task.creator == std::this_thread::get_id();
    });
}

void __ompc_check_group_begins() {
  regionsBegun += omp_get_level() == 0;
  groups().push_back(TargetTasks::created);
}

void __ompc_check_group_ends() {
  finishIf([first = groups().back()](const TargetTask &task) { return task.number >= first; });
  groups().pop_back();
}
}

} // namespace ompc::check
