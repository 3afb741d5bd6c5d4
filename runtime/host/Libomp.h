// The entries of libomp that the host runtime calls, with the layouts of LLVM 22's kmp.h.
#pragma once

#include "abi/Kernel.h"

#include <dlfcn.h>

extern "C" {
#include "include/omp.h"
}

namespace ompc::libomp {

/// kmp_task_t
struct Task {
  using Routine = int32_t(int32_t thread, Task *task);
  enum Flag { Tied = 0x1, RunsWhenReady = 0x4, HasDestructor = 0x8, Detachable = 0x40 };

  void *shared;
  Routine *routine;
  int32_t part;
  Routine *destructor;
  /// libomp reads a priority here, but only if a flag says that there is one.
  void *spare;
};

/// kmp_depend_info_t. An omp_depend_t points to one.
struct Dependence {
  enum Flag : uint8_t { In = 0x1, Mutex = 0x4, AllMemory = 0x80 };

  uintptr_t address;
  size_t bytes;
  uint8_t flags;
};

/// A parallel or `teams` region, as ompc outlines it.
using Outlined = void(int32_t *thread, int32_t *boundThread, void *captures);

extern "C" {
int32_t __kmpc_global_thread_num(const abi::Ident *);
int32_t __kmpc_global_num_threads(const abi::Ident *);
void __kmpc_set_thread_limit(const abi::Ident *, int32_t thread, int32_t limit);
size_t kmp_get_stacksize_s();
void __kmpc_fork_call(const abi::Ident *, int32_t arguments, Outlined *region, ...);
void __kmpc_barrier(const abi::Ident *, int32_t thread);
int32_t __kmpc_cancellationpoint(const abi::Ident *, int32_t thread, int32_t kind);

Task *__kmpc_omp_task_alloc(const abi::Ident *, int32_t thread, int32_t flags, size_t bytes,
                            size_t sharedBytes, Task::Routine *routine);
omp_event_handle_t __kmpc_task_allow_completion_event(const abi::Ident *, int32_t thread,
                                                      Task *task);
int32_t __kmpc_omp_task(const abi::Ident *, int32_t thread, Task *task);
int32_t __kmpc_omp_taskwait(const abi::Ident *, int32_t thread);
void __kmpc_omp_taskwait_deps_51(const abi::Ident *, int32_t thread, int32_t count,
                                 Dependence *dependences, int32_t, Dependence *, int32_t isNowait);

// host/TargetTasks.cpp has its own versions of these two, which come before libomp's.
Task *__kmpc_omp_target_task_alloc(const abi::Ident *, int32_t thread, int32_t flags, size_t bytes,
                                   size_t sharedBytes, Task::Routine *routine, int64_t device);
int32_t __kmpc_omp_task_with_deps(const abi::Ident *, int32_t thread, Task *task, int32_t count,
                                  Dependence *dependences, int32_t, Dependence *);
}

/// libomp's own version of a function that this library has too, whichever was linked first.
template <class Function> Function *original(Function &, const char *name) {
  Dl_info library;
  dladdr(dlsym(RTLD_DEFAULT, "__kmpc_global_thread_num"), &library);
  return reinterpret_cast<Function *>(dlsym(dlopen(library.dli_fname, RTLD_LAZY), name));
}

} // namespace ompc::libomp
