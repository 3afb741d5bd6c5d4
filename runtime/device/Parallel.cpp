// Parallel regions, and the tasks that run at once on the thread that creates them.
#include "device/Debug.h"
#include "device/SharedStack.h"

using namespace ompc;

using Outlined = void (*)(int32_t *thread, int32_t *boundThread, void **captures);

SPECIALIZED static void runNested(Outlined region, void **captures) {
  const ThreadState outer = threadState();
  const Controls inherited = controls();
  check(outer.level < UINT8_MAX, "parallel regions are nested too deeply");
  threadState() = {.level = uint8_t(outer.level + 1)};
  int32_t thread = int32_t(threadNumber()), boundThread = 0;
  region(&thread, &boundThread, captures);
  threadState() = outer;
  setControls(inherited);
}

static uint32_t grantThreads(bool condition, int32_t asked) {
  if (!condition || !controls().mayBeActive)
    return 1;
  const uint32_t wanted = asked > 0 ? asked : controls().wantedThreads;
  return wanted ? min(wanted, threadLimit()) : threadLimit();
}

/// The workers wake at the first barrier, and meet the main thread again at the second.
static void postToWorkers(ParallelWrapper wrapper, void **captures, uint64_t captureCount) {
  // A GPU thread's stack is its own, so the list moves to where the workers can read it.
  const uint64_t bytes = captureCount * sizeof *captures;
  auto **shared = static_cast<void **>(__kmpc_alloc_shared(bytes));
  for (uint64_t i = 0; i < captureCount; ++i)
    shared[i] = captures[i];
  teamState().work = wrapper;
  teamState().captures = shared;
  machine::syncTeam();
  machine::syncTeam();
  __kmpc_free_shared(shared, bytes);
}

extern "C" {

int32_t __kmpc_global_thread_num(const abi::Ident *) { return int32_t(machine::thread()); }

SPECIALIZED void __kmpc_parallel_60(const abi::Ident *, int32_t, int32_t condition, int32_t asked,
                                    int32_t /*binding*/, Outlined region, ParallelWrapper wrapper,
                                    void **captures, uint64_t captureCount, int32_t /*strict*/) {
  const Traced traced;
  const bool isOutermost = !machine::isSolo() && threadState().level == 0;
  // Only a generic kernel's regions have a wrapper, so an SPMD kernel loses the workers' branch.
  const bool allArrive = isOutermost && (!wrapper || teamState().isSpmd);
  const uint32_t size = grantThreads(condition, asked);
  if (isOutermost && (isLean() || isMainThread()))
    teamState().regionSize = size;
  if (isOutermost && !allArrive && size > 1)
    return postToWorkers(wrapper, captures, captureCount);

  if (allArrive)
    machine::compilersBarrier();
  if (!allArrive || size == machine::threads() || machine::thread() < size)
    runNested(region, captures);
  if (allArrive)
    machine::compilersBarrier();
}

void __kmpc_get_shared_variables(void ***captures) { *captures = teamState().captures; }

// What a task sets ends with it.
uint64_t __ompc_save_controls() {
  const Controls saved = controls();
  return reinterpret_cast<const uint64_t &>(saved);
}
void __ompc_restore_controls(uint64_t saved) { setControls(reinterpret_cast<Controls &>(saved)); }

/// On its creator's stack, for as long as it runs.
struct InlineTask {
  bool isFinal;
  ThreadState creator;
};

void __kmpc_omp_task_begin_if0(const abi::Ident *, int32_t, InlineTask *task) {
  const Traced traced;
  task->creator = threadState();
  threadState().inExplicitTask = true;
  threadState().inFinalTask |= task->isFinal;
}

void __kmpc_omp_task_complete_if0(const abi::Ident *, int32_t, InlineTask *task) {
  threadState() = task->creator;
}
}
