// On the host, a target region that falls back and each team of a `teams` region is a contention
// group of its own (OpenMP 5.2, 1.3). It starts as an initial task, with a copy of its creator's
// control variables, and has its own `groupprivate` variables.
//
// libomp's teams will not do. It makes fewer than were asked for, and outside their parallel
// regions it takes each for a team of several threads.
#include "abi/StaticSchedule.h"
#include "host/ControlVariables.h"
#include "host/SpareThreads.h"
#include "support/Position.h"

#include <atomic>
#include <cstring>
#include <latch>
#include <map>
#include <memory>
#include <mutex>

namespace ompc {
namespace {

std::atomic<uint64_t> groupsBegun;

struct Group {
  /// Makes it the calling thread's.
  void join() const;

  uint64_t number = ++groupsBegun;
  int team = 0, teams = 1;
  bool isFallback = false;
};

thread_local Group current;

void Group::join() const {
  current = *this;
  ompc_team_num = team;
}

/// The copies of `groupprivate` variables, by their group's number and their variable.
struct Copies {
  std::mutex mutex;
  std::map<uint64_t, std::map<void *, std::shared_ptr<void>>> ofGroups;
};

Copies &copies() {
  static Copies &all = *new Copies;
  return all;
}

void *copyFor(uint64_t group, void *variable, size_t bytes, size_t alignment) {
  const std::lock_guard lock(copies().mutex);
  std::shared_ptr<void> &copy = copies().ofGroups[group][variable];
  if (!copy)
    copy.reset(std::memset(std::aligned_alloc(alignment, bytes + -bytes % alignment), 0, bytes),
               std::free);
  return copy.get();
}

/// The calling thread must be an initial one.
void runGroup(const Group &group, const TaskControls &controls, auto code) {
  const Group outer = current;
  const TaskControls outerControls;
  group.join();
  controls.impose();
  code();
  outerControls.impose();
  outer.join();
  const std::lock_guard lock(copies().mutex);
  copies().ofGroups.erase(group.number);
}

/// Runs `code` on so many initial threads at once. The calling thread is one of them, if it can be.
void onInitialThreads(int count, auto code) {
  const bool takesPart = omp_get_level() == 0 && !omp_in_explicit_task();
  const auto ended = std::make_shared<std::latch>(count - takesPart);
  for (int i = takesPart; i < count; ++i)
    runInBackground([&code, ended] {
      code();
      ended->count_down();
    });
  if (takesPart)
    code();
  ended->wait();
}

/// Objects of format 1 that were compiled before these groups existed start libomp's teams.
int libompsTeams() {
  static const auto count = libomp::original(omp_get_num_teams, "omp_get_num_teams");
  return count();
}

} // namespace

extern "C" {

void __ompc_run_on_host(void (*region)(void **), void **captures, int32_t threadLimit) {
  TaskControls controls;
  if (threadLimit > 0)
    controls.threadLimit = threadLimit;
  onInitialThreads(1, [&] { runGroup({.isFallback = true}, controls, [&] { region(captures); }); });
}

/// A zero leaves the number to the runtime.
void __ompc_fork_teams(int32_t teams, int32_t threadLimit, libomp::Outlined *region,
                       void *captures) {
  teams = teams > 0 ? teams : std::max(teamsWanted(), 1);
  threadLimit = threadLimit > 0 ? threadLimit : teamsThreadLimit();
  TaskControls controls;
  const int cores = std::max(omp_get_num_procs(), controls.threads);
  // A league that was sized for a GPU must not become as many host threads.
  constexpr int MostTeamsAtOnce = 256;
  const int atOnce = std::min(teams, current.isFallback ? cores : MostTeamsAtOnce);
  controls.threadLimit =
      std::min(threadLimit > 0 ? threadLimit : controls.threadLimit, std::max(cores / atOnce, 1));
  controls.threads = std::min(controls.threads, controls.threadLimit);

  std::atomic<int64_t> next = 0;
  onInitialThreads(atOnce, [&] {
    int32_t thread = libomp::__kmpc_global_thread_num(nullptr), boundThread = 0;
    for (int64_t team; (team = next++) < teams;)
      runGroup({.team = int(team), .teams = teams}, controls,
               [&] { region(&thread, &boundThread, captures); });
  });
}

/// Starts a parallel region, whose threads join the caller's group.
void __ompc_fork_call(const abi::Ident *place, int32_t, libomp::Outlined *region, void *captures) {
  struct Fork {
    Group group;
    libomp::Outlined *region;
    void *captures;
  } fork{current, region, captures};
  const auto run = [](int32_t *thread, int32_t *boundThread, void *argument) {
    const Fork &fork = *static_cast<Fork *>(argument);
    fork.group.join();
    fork.region(thread, boundThread, fork.captures);
  };
  libomp::__kmpc_fork_call(place, 1, run, &fork);
}

int __ompc_get_num_teams() { return libompsTeams() > 1 ? libompsTeams() : current.teams; }

int __ompc_get_team_num() {
  static const auto libomps = libomp::original(omp_get_team_num, "omp_get_team_num");
  return libompsTeams() > 1 ? libomps() : ompc_team_num;
}

// For other compilers' objects, and for debuggers.
[[gnu::alias("__ompc_get_num_teams")]] int omp_get_num_teams();
[[gnu::alias("__ompc_get_team_num")]] int omp_get_team_num();

void __ompc_distribute_static_init(uint64_t &first, uint64_t &last, uint64_t &stride,
                                   int64_t chunk) {
  abi::dealStatically(__ompc_get_team_num(), __ompc_get_num_teams(), chunk, first, last, stride);
}

void *__ompc_group_variable(void *variable, size_t bytes, size_t alignment) {
  return copyFor(current.number, variable, bytes, alignment);
}

/// The same for the objects that start libomp's teams. Their threads know only their team's number.
void *__ompc_group_copy(void *variable, size_t bytes, size_t alignment) {
  return copyFor(~uint64_t(__ompc_get_team_num()), variable, bytes, alignment);
}
}

} // namespace ompc
