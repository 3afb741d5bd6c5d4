// A task follows its creator, and the earlier tasks that its dependences name.
#include "check/Teams.h"

#include <utility>

namespace ompc::check {

constexpr uint8_t In = 1, AllMemory = 0x80;

void TeamOrder::beginTask(bool isDeferred, bool isFinal, std::span<const Dependence> wanted) {
  constexpr uint32_t Numbers = 61;
  if (tasks.empty()) {
    tasks.resize(turn.threads);
    for (uint32_t number = 0; number < turn.threads + Numbers; ++number)
      number < turn.threads ? actors.push_back(number) : spareNumbers.push_back(number);
  }
  std::vector<OpenTask> &open = tasks[running].open;
  const bool isIncluded = !open.empty() && open.back().isFinal;
  open.push_back({thread(), isFinal || isIncluded, {wanted.begin(), wanted.end()}});
  if (isDeferred && !isIncluded && !spareNumbers.empty()) {
    VectorClock creators;
    releaseInto(creators);
    actors[running] = spareNumbers.front();
    spareNumbers.pop_front();
    me() = {creators};
  }
  for (const Dependence &dependence : wanted) {
    if (dependence.flags & AllMemory)
      awaitTasks();
    me().clock.join(dependences[0][1]);
    for (const bool writers : {true, dependence.flags == In})
      me().clock.join(dependences[dependence.address][writers]);
  }
}

void TeamOrder::endTask() {
  const OpenTask ended = std::move(tasks[running].open.back());
  tasks[running].open.pop_back();
  for (const Dependence &dependence : ended.dependences)
    releaseInto(dependences[dependence.address][dependence.flags != In]);
  if (thread() == ended.creator)
    return;
  releaseInto(tasks[running].ended);
  spareNumbers.push_back(std::exchange(actors[running], ended.creator));
}

void TeamOrder::awaitTasks() {
  if (!tasks.empty())
    me().clock.join(tasks[running].ended);
}

extern "C" {

void __ompc_check_task_begins(uint64_t isDeferred, uint64_t isFinal, uint64_t count,
                              const void *dependences) {
  CheckedTeam::running->order.beginTask(isDeferred, isFinal,
                                        {static_cast<const Dependence *>(dependences), count});
}

void __ompc_check_task_ends() { CheckedTeam::running->order.endTask(); }
void __ompc_check_tasks_awaited() { CheckedTeam::running->order.awaitTasks(); }
}

} // namespace ompc::check
