// Runs a target region on the host. It starts as an initial task: alone in its team and at nesting
// level 0, with a copy of its creator's control variables (OpenMP 5.2, 2.4 and 13.8).
#include "abi/Kernel.h"

#include <map>
#include <mutex>
#include <thread>

using namespace ompc;

extern "C" {
#include "include/omp.h"

int32_t __kmpc_global_thread_num(const abi::Ident *);
void __kmpc_set_thread_limit(const abi::Ident *, int32_t thread, int32_t limit);
}

namespace {

/// Those of the calling task that a region can set.
struct ControlVariables {
  ControlVariables() { omp_get_schedule(&schedule, &chunk); }

  void impose() const {
    omp_set_num_threads(threads);
    omp_set_dynamic(isDynamic);
    omp_set_max_active_levels(activeLevels);
    omp_set_default_device(device);
    omp_set_schedule(schedule, chunk);
  }

  const int threads = omp_get_max_threads(), isDynamic = omp_get_dynamic(),
            activeLevels = omp_get_max_active_levels(), device = omp_get_default_device();
  omp_sched_t schedule;
  int chunk;
};

} // namespace

extern "C" void __ompc_run_on_host(void (*region)(void **), void **captures, int32_t threadLimit) {
  const ControlVariables creators;
  if (threadLimit <= 0 && omp_get_level() == 0 && !omp_in_explicit_task()) {
    region(captures);
    return creators.impose();
  }
  // To libomp, a thread that it has not met yet is an initial thread.
  std::thread([&] {
    creators.impose();
    if (threadLimit > 0)
      __kmpc_set_thread_limit(nullptr, __kmpc_global_thread_num(nullptr), threadLimit);
    region(captures);
  }).join();
}

/// The calling team's copy of a `groupprivate` variable. The first team has the variable itself.
extern "C" void *__ompc_group_copy(void *variable, size_t bytes, size_t alignment) {
  static std::mutex mutex;
  static auto &copies = *new std::map<std::pair<void *, int>, void *>;
  const int team = omp_get_team_num();
  if (team == 0)
    return variable;
  const std::lock_guard lock(mutex);
  void *&copy = copies[{variable, team}];
  return copy ? copy : copy = operator new(bytes, std::align_val_t(alignment));
}
