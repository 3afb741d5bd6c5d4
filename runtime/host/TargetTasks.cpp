// Work for a device that libomp's helper threads do in the background.
#include "host/TargetTasks.h"

#include "host/Registry.h"

#include <dlfcn.h>

namespace ompc {
namespace {

/// kmp_task_t, with a field of our own after libomp's five.
struct Task {
  void *libomps[5];
  std::function<void()> *work;
};

/// kmp_depend_info_t. An omp_depend_t points to one.
struct Dependence {
  uint64_t words[3];
};

using Routine = int32_t(int32_t thread, Task *task);

} // namespace

extern "C" {

int32_t __kmpc_global_thread_num(const abi::Ident *);
Task *__kmpc_omp_task_alloc(const abi::Ident *, int32_t, int32_t, size_t, size_t, Routine *);
int32_t __kmpc_omp_task_with_deps(const abi::Ident *, int32_t, Task *, int32_t, Dependence *,
                                  int32_t, Dependence *);

/// This comes before libomp's. A forked child has lost the helper threads, and libomp would wait
/// for them, so there a target task is an ordinary one.
Task *__kmpc_omp_target_task_alloc(const abi::Ident *place, int32_t thread, int32_t flags,
                                   size_t bytes, size_t sharedBytes, Routine *routine,
                                   int64_t device) {
  static const auto libomps = reinterpret_cast<decltype(&__kmpc_omp_target_task_alloc)>(
      dlvsym(RTLD_DEFAULT, "__kmpc_omp_target_task_alloc", "VERSION"));
  return isForked() ? __kmpc_omp_task_alloc(place, thread, flags, bytes, sharedBytes, routine)
                    : libomps(place, thread, flags, bytes, sharedBytes, routine, device);
}
}

void deferAfter(int count, void *const *dependences, std::function<void()> work) {
  static const abi::Ident place{.flags = 2, .place = ";unknown;unknown;0;0;;"};
  const int32_t thread = __kmpc_global_thread_num(&place);
  Routine *run = [](int32_t, Task *task) {
    (*std::unique_ptr<std::function<void()>>(task->work))();
    return 0;
  };
  constexpr int32_t Tied = 1;
  Task *task = __kmpc_omp_target_task_alloc(&place, thread, Tied, sizeof(Task), 0, run, -1);
  task->work = new std::function(std::move(work));
  std::vector<Dependence> list;
  for (int i = 0; i < count; ++i)
    list.push_back(*static_cast<Dependence *>(dependences[i]));
  __kmpc_omp_task_with_deps(&place, thread, task, count, list.data(), 0, nullptr);
}

} // namespace ompc
