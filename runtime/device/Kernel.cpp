// The start and end of a kernel, and the state machine in which a generic kernel's workers wait.
// OpenMPOpt writes state machines of its own from these same entries.
#include "device/Debug.h"

using namespace ompc;

extern "C" {

uint32_t __kmpc_get_hardware_thread_id_in_block() { return machine::thread(); }
uint32_t __kmpc_get_hardware_num_threads_in_block() { return machine::threads(); }
uint32_t __kmpc_get_warp_size() { return machine::warpSize(); }
void __kmpc_barrier_simple_spmd(const abi::Ident *, int32_t) { machine::compilersBarrier(); }
void __kmpc_barrier_simple_generic(const abi::Ident *, int32_t) { machine::syncTeam(); }

/// Fetches the posted work, and says whether this worker has a part in it.
bool __kmpc_kernel_parallel(ParallelWrapper *work) {
  *work = teamState().work;
  const bool takesPart = *work && machine::thread() < teamState().regionSize;
  if (takesPart) {
    threadState() = {.level = 1};
    setControls(controls(genericMainThread()));
  }
  return takesPart;
}

void __kmpc_kernel_end_parallel() { threadState().level = 0; }

static void serveMainThread() {
  for (;;) {
    machine::syncTeam();
    ParallelWrapper work;
    const bool takesPart = __kmpc_kernel_parallel(&work);
    if (!work)
      return;
    if (takesPart) {
      work(0, machine::thread());
      __kmpc_kernel_end_parallel();
    }
    machine::syncTeam();
  }
}

/// Returns -1 to the threads that are to run the user's code.
SPECIALIZED int32_t __kmpc_target_init(const abi::KernelEnvironment &environment, void *) {
  constexpr int32_t RunsUserCode = -1;
  if (environment.ident->kernelTraits & abi::Flat && !isDebugging(abi::CallTrace))
    return RunsUserCode;

  const bool isSpmd = machine::isSolo() || environment.configuration.executionMode & abi::Spmd;
  const bool isMain = machine::thread() == (isSpmd ? 0 : genericMainThread());
  threadState() = {};
  setControls({});
  if (isMain || isLean())
    teamState() = {.environment = &environment, .isSpmd = isSpmd};
  if (isMain)
    machine::resetBarriers();
  if (isSpmd)
    machine::compilersBarrier();
  if (isSpmd || isMain) {
    const Traced traced;
    check(isSpmd || machine::threads() > machine::warpSize(), "a generic kernel has no workers");
    return RunsUserCode;
  }

  const bool isWorker = machine::thread() < machine::threads() - machine::warpSize();
  if (isWorker && environment.configuration.useGenericStateMachine)
    serveMainThread();
  return int32_t(machine::thread());
}

void __kmpc_target_deinit() {
  const Traced traced;
  check(!isMainThread() || teamState().sharedStackUsed == 0, "shared locals outlive the kernel");
  if (machine::isSolo() || teamState().isSpmd)
    return;
  teamState().work = nullptr;
  machine::syncTeam();
}
}
