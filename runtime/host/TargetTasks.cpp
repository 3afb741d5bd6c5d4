// libomp has helper threads for target tasks, but it ends them as soon as any of the program's own
// threads ends, and later tasks then hang. So here a target task is two things:
//
// - a job, which a spare thread carries out;
// - an empty, detached task of libomp's, which has the job's place among the dependences. The job
//   starts when libomp runs this task, and completes it when it is done.
//
// libomp runs a task whose predecessors have ended only when its creator's team waits for tasks.
// To go on meanwhile, a job may also start once all earlier jobs are done.
#include "host/TargetTasks.h"

#include "host/ControlVariables.h"
#include "host/SpareThreads.h"

#include <algorithm>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <span>
#include <thread>
#include <utility>

namespace ompc {
namespace {

using namespace libomp;

struct Job {
  Task *task;
  Task::Routine *routine;
  omp_event_handle_t completion;
  TaskControls controls;
  std::list<Job *>::iterator position;
  std::thread::id creator = std::this_thread::get_id();
  /// It depends on nothing but earlier jobs.
  bool followsOnlyJobs = false;
  bool isStarted = false, isDone = false, isReleased = false;
};

class Jobs {
public:
  void add(Job &job);
  /// Notes that it follows only jobs, and says whether too many such are waiting for libomp.
  bool letRunAhead(Job &job);
  /// libomp has found its dependences met.
  void release(Job &job);
  bool hasAnyOfThisThread();

private:
  void start(Job &job);
  void runAhead();
  void work();

  std::mutex mutex;
  /// In the order of their creation.
  std::list<Job *> unfinished;
  std::deque<Job *> started;
  unsigned workers = 0, unreleased = 0;
};

Jobs &jobs() {
  static Jobs *all = (pthread_atfork(nullptr, nullptr, [] { all = new Jobs; }), new Jobs);
  return *all;
}

void complete(const Job &job) { omp_fulfill_event(std::unique_ptr<const Job>(&job)->completion); }

bool Jobs::hasAnyOfThisThread() {
  const std::lock_guard lock(mutex);
  return std::ranges::any_of(
      unfinished, [](const Job *job) { return job->creator == std::this_thread::get_id(); });
}

/// `exit` destroys this first, while libomp and the GPUs' drivers can still serve the jobs.
struct LastWait {
  ~LastWait() {
    if (jobs().hasAnyOfThisThread())
      __kmpc_omp_taskwait(nullptr, __kmpc_global_thread_num(nullptr));
  }
};

void Jobs::add(Job &job) {
  static thread_local const LastWait atExit;
  const std::lock_guard lock(mutex);
  job.position = unfinished.insert(unfinished.end(), &job);
}

bool Jobs::letRunAhead(Job &job) {
  // libomp catches up with a chain of finished jobs by recursion.
  constexpr unsigned MostUnreleased = 256;
  const std::lock_guard lock(mutex);
  job.followsOnlyJobs = true;
  runAhead();
  return ++unreleased > MostUnreleased;
}

void Jobs::release(Job &job) {
  std::unique_lock lock(mutex);
  job.isReleased = true;
  unreleased -= job.followsOnlyJobs;
  if (!job.isDone)
    return start(job);
  lock.unlock();
  complete(job);
}

void Jobs::start(Job &job) {
  constexpr unsigned MostWorkers = 8;
  if (std::exchange(job.isStarted, true))
    return;
  started.push_back(&job);
  if (workers < MostWorkers) {
    ++workers;
    runInBackground([this] { work(); });
  }
}

void Jobs::runAhead() {
  if (!unfinished.empty() && unfinished.front()->followsOnlyJobs)
    start(*unfinished.front());
}

void Jobs::work() {
  std::unique_lock lock(mutex);
  while (!started.empty()) {
    Job &job = *started.front();
    started.pop_front();
    lock.unlock();
    job.controls.impose();
    job.routine(__kmpc_global_thread_num(nullptr), job.task);
    lock.lock();

    job.isDone = true;
    unfinished.erase(job.position);
    runAhead();
    if (job.isReleased) {
      lock.unlock();
      complete(job);
      lock.lock();
    }
  }
  --workers;
}

int32_t doNothing(int32_t, Task *) { return 0; }

} // namespace

Task *libomp::__kmpc_omp_target_task_alloc(const abi::Ident *place, int32_t thread, int32_t flags,
                                           size_t bytes, size_t sharedBytes, Task::Routine *routine,
                                           int64_t) {
  // libomp hands a completed task to any thread of the team. If it were tied, and lay in that
  // thread's queue among others', every thread could be barred from the one task that it looks at.
  flags = (flags & ~Task::Tied) | Task::RunsWhenReady | Task::HasDestructor | Task::Detachable;
  Task *task = __kmpc_omp_task_alloc(place, thread, flags, bytes, sharedBytes, doNothing);
  // Unlike its routine, the destructor runs even if the task is cancelled.
  task->destructor = [](int32_t, Task *task) {
    jobs().release(*static_cast<Job *>(task->spare));
    return 0;
  };
  auto *job = new Job{task, routine, __kmpc_task_allow_completion_event(place, thread, task)};
  task->spare = job;
  jobs().add(*job);
  return task;
}

int32_t libomp::__kmpc_omp_task_with_deps(const abi::Ident *place, int32_t thread, Task *task,
                                          int32_t count, Dependence *dependences, int32_t moreCount,
                                          Dependence *more) {
  static const auto submit = original(__kmpc_omp_task_with_deps, "__kmpc_omp_task_with_deps");
  // Only libomp can order a job after the host's own tasks, or keep two tasks from overlapping.
  static thread_local bool needsLibomp = false;
  needsLibomp |= task->routine != doNothing ||
                 std::ranges::any_of(std::span(dependences, count), [](const Dependence &each) {
                   return each.flags & Dependence::Mutex;
                 });
  if (!needsLibomp && jobs().letRunAhead(*static_cast<Job *>(task->spare))) {
    std::vector<Dependence> copies(dependences, dependences + count); // libomp changes them
    __kmpc_omp_taskwait_deps_51(place, thread, count, copies.data(), 0, nullptr, 0);
  }
  return submit(place, thread, task, count, dependences, moreCount, more);
}

void deferAfter(int count, void *const *dependences, std::function<void()> work) {
  using Work = std::function<void()>;
  static const abi::Ident place{.flags = 2, .place = ";unknown;unknown;0;0;;"};
  const int32_t thread = __kmpc_global_thread_num(&place);
  Task::Routine *run = [](int32_t, Task *task) {
    (*std::unique_ptr<Work>(*static_cast<Work **>(task->shared)))();
    return 0;
  };
  Task *task =
      __kmpc_omp_target_task_alloc(&place, thread, 0, sizeof(Task), sizeof(Work *), run, -1);
  *static_cast<Work **>(task->shared) = new Work(std::move(work));
  std::vector<Dependence> list;
  for (int i = 0; i < count; ++i)
    list.push_back(*static_cast<Dependence *>(dependences[i]));
  __kmpc_omp_task_with_deps(&place, thread, task, count, list.data(), 0, nullptr);
}

} // namespace ompc
