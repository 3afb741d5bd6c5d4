// Follows the dependences between target tasks, and whatever waits for them. Checked code calls
// libomp's tasking entries through this file.
#include "check/TargetTasks.h"

#include "check/Ordering.h"
#include "check/Report.h"
#include "check/Turn.h"
#include "host/Report.h"

#include <set>

namespace ompc::check {
namespace {

/// The head of libomp's kmp_task_t.
struct LibompTask {
  void *shared;
  int32_t (*routine)(int32_t thread, LibompTask *task);
};

thread_local const TaskPointer *running;
/// The target task that this thread has allocated, and is about to submit.
thread_local LibompTask *allocated;
/// It may be up to the creator of a target task to end a detached task that it depends on.
std::atomic<bool> hasDetachedTasks;

/// The number of the first task in each taskgroup and parallel region that this thread has begun.
std::vector<uint64_t> &groups() {
  static thread_local auto *const starts = new std::vector<uint64_t>;
  return *starts;
}

bool conflict(const Dependence &a, const Dependence &b) {
  constexpr uint8_t In = 1, AllMemory = 0x80;
  return (a.flags | b.flags) & AllMemory ||
         (a.address == b.address && (a.flags != In || b.flags != In));
}

void finishIf(auto isAwaited) {
  if (TargetTasks::created == 0)
    return;
  const Turn turn;
  the<TargetTasks>().finishIf(isAwaited);
}

void finishPredecessors(int32_t count, const Dependence *dependences) {
  if (TargetTasks::created == 0 || count == 0)
    return;
  const Turn turn;
  the<TargetTasks>().finishPredecessors({dependences, dependences + count});
}

/// To kernels that nothing orders with it, a lone transfer is an access like theirs.
void stampOnDevice(const Transfer &transfer) {
  struct Sites {
    std::map<std::tuple<const char *, Direction>, abi::Site> ofItems;
    std::set<std::string> texts;
  };
  const auto keep = [](std::string_view text) {
    return the<Sites>().texts.emplace(text).first->c_str();
  };
  const bool writes = transfer.direction == Direction::ToDevice;
  const Location at = Location::ofItem(transfer.item);
  const abi::Site fresh{.place = {keep(at.file), keep(at.text), at.line, at.column, at.length},
                        .name = keep(Place::ofEntry(transfer.item).name),
                        .kind = writes ? abi::Writes : abi::Reads};
  abi::Site &site =
      the<Sites>().ofItems.try_emplace({transfer.item, transfer.direction}, fresh).first->second;

  const Stamp stamp(the<Timeline>().addTransfer(transfer.task), 0, Stamp::signatureOf(site));
  for (const uint64_t granule : transfer.block->onHost(transfer.host)) {
    History &history = transfer.block->history(granule);
    (writes ? history.write : history.shared) = stamp;
  }
}

} // namespace

TaskPointer TargetTasks::current() { return running ? *running : nullptr; }

bool TargetTasks::isConcurrent(const TargetTask *task) {
  if (!task || task->isFinished)
    return false;
  return !running || (task != running->get() &&
                      !std::ranges::binary_search((*running)->predecessors, task->number));
}

std::optional<Time> TargetTasks::oldestConcurrent() const {
  for (const TaskPointer &task : unfinished)
    if (isConcurrent(task.get()))
      return task->time;
  return std::nullopt;
}

void TargetTasks::addTransfer(const TaskPointer &task, const BlockPointer &block, Range host,
                              Direction direction, const char *item) {
  longestTransfer = std::max(longestTransfer, host.size);
  transfers[{host.begin, host.size, direction}] = {task,      block, host,
                                                   direction, item,  std::make_unique<Watch>(host)};
}

std::vector<uint64_t> TargetTasks::predecessorsOf(const std::vector<Dependence> &mine) const {
  std::set<uint64_t> found;
  const auto conflictsWithMine = [&](const Dependence &theirs) {
    return std::ranges::any_of(mine, [&](const Dependence &one) { return conflict(one, theirs); });
  };
  for (const TaskPointer &task : unfinished | std::views::reverse) {
    if (found.contains(task->number) || std::ranges::none_of(task->dependences, conflictsWithMine))
      continue;
    found.insert(task->number);
    found.insert(task->predecessors.begin(), task->predecessors.end());
  }
  return {found.lower_bound(unfinished.empty() ? 0 : unfinished.front()->number), found.end()};
}

TaskPointer TargetTasks::begin(const abi::Ident *directive, std::vector<Dependence> dependences) {
  // Each task is compared with all the unfinished ones, so the oldest are let go.
  constexpr size_t MaxUnfinished = 256;
  if (unfinished.size() == MaxUnfinished) {
    unfinished.front()->isFinished = true;
    dropFinished();
  }
  auto task = std::make_shared<TargetTask>(directive, created++, std::this_thread::get_id(),
                                           std::move(dependences), the<Timeline>().tick());
  task->predecessors = predecessorsOf(task->dependences);
  return unfinished.emplace_back(std::move(task));
}

void TargetTasks::end(const TaskPointer &task) {
  if (task->launchesKernel)
    return;
  for (const auto &[key, transfer] : transfers)
    if (transfer.task == task && transfer.block->isOnDevice)
      stampOnDevice(transfer);
}

void TargetTasks::finishPredecessors(const std::vector<Dependence> &dependences) {
  const std::vector<uint64_t> awaited = predecessorsOf(dependences);
  finishIf(
      [&](const TargetTask &task) { return std::ranges::binary_search(awaited, task.number); });
}

void TargetTasks::dropFinished() {
  std::erase_if(unfinished, [](const TaskPointer &task) { return task->isFinished; });
  std::erase_if(transfers, [](const auto &entry) { return entry.second.task->isFinished; });
  if (transfers.empty())
    longestTransfer = 0;
}

extern "C" {

using Ident = const abi::Ident *;
LibompTask *__kmpc_omp_task_alloc(Ident, int32_t, int32_t, size_t, size_t, void *);
LibompTask *__kmpc_omp_target_task_alloc(Ident, int32_t, int32_t, size_t, size_t, void *, int64_t);
int32_t __kmpc_omp_task(Ident, int32_t, LibompTask *);
int32_t __kmpc_omp_task_with_deps(Ident, int32_t, LibompTask *, int32_t, Dependence *, int32_t,
                                  Dependence *);
void __kmpc_omp_taskwait_deps_51(Ident, int32_t, int32_t, Dependence *, int32_t, Dependence *,
                                 int32_t);
void __kmpc_omp_task_begin_if0(Ident, int32_t, LibompTask *);
void __kmpc_omp_task_complete_if0(Ident, int32_t, LibompTask *);

static int32_t runAtOnce(Ident place, int32_t thread, LibompTask *task, int32_t count,
                         Dependence *dependences) {
  allocated = nullptr;
  std::vector<Dependence> asWritten(dependences, dependences + count); // libomp merges repeats
  if (count > 0)
    __kmpc_omp_taskwait_deps_51(place, thread, count, dependences, 0, nullptr, 0);
  const TaskPointer record = [&] {
    const Turn turn;
    return the<TargetTasks>().begin(place, std::move(asWritten));
  }();
  running = &record;
  __kmpc_omp_task_begin_if0(place, thread, task);
  task->routine(thread, task);
  __kmpc_omp_task_complete_if0(place, thread, task);
  running = nullptr;
  const Turn turn;
  the<TargetTasks>().end(record);
  return 0;
}

LibompTask *__ompc_checked_kmpc_omp_task_alloc(Ident place, int32_t thread, int32_t flags,
                                               size_t bytes, size_t sharedBytes, void *routine) {
  constexpr int32_t Detachable = 0x40;
  if (flags & Detachable)
    hasDetachedTasks = true;
  return __kmpc_omp_task_alloc(place, thread, flags, bytes, sharedBytes, routine);
}

LibompTask *__ompc_checked_kmpc_omp_target_task_alloc(Ident place, int32_t thread, int32_t flags,
                                                      size_t bytes, size_t sharedBytes,
                                                      void *routine, int64_t device) {
  if (hasDetachedTasks)
    return __kmpc_omp_target_task_alloc(place, thread, flags, bytes, sharedBytes, routine, device);
  return allocated = __kmpc_omp_task_alloc(place, thread, flags, bytes, sharedBytes, routine);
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
  finishIf([](const TargetTask &) { return true; });
}

void __ompc_check_group_begins() { groups().push_back(TargetTasks::created); }

void __ompc_check_group_ends() {
  finishIf([first = groups().back()](const TargetTask &task) { return task.number >= first; });
  groups().pop_back();
}
}

} // namespace ompc::check
