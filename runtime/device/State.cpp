// Keeps a team's state in its shared memory.
#include "device/State.h"

[[gnu::visibility("protected")]] ompc::abi::DeviceEnvironment __omp_rtl_device_environment;

namespace ompc {

static TEAM_SHARED TeamState team;
static TEAM_SHARED ThreadState threads[abi::MaxTeamSize + abi::MaxWarpSize];

static TEAM_SHARED uint64_t controlWords[abi::MaxTeamSize + abi::MaxWarpSize];

/// ompc defines this constant when it links the runtime.
extern "C" const uint32_t __ompc_sets_controls;

Controls controls(uint32_t thread) {
  return __ompc_sets_controls ? reinterpret_cast<Controls &>(machine::shared(controlWords[thread]))
                              : Controls();
}

void setControls(Controls changed) {
  if (__ompc_sets_controls)
    reinterpret_cast<Controls &>(machine::shared(controlWords[machine::thread()])) = changed;
}

TeamState &teamState() { return machine::shared(team); }
ThreadState &threadState() { return machine::shared(threads[machine::thread()]); }

uint32_t threadLimit() {
  if (machine::isSolo())
    return 1;
  return machine::threads() - (teamState().isSpmd ? 0 : machine::warpSize());
}

uint32_t genericMainThread() { return (machine::threads() - 1) & -machine::warpSize(); }

bool isMainThread() {
  return machine::isSolo() || machine::thread() == (teamState().isSpmd ? 0 : genericMainThread());
}

uint32_t threadCount() {
  return !machine::isSolo() && threadState().level == 1 ? teamState().regionSize : 1;
}

uint32_t threadNumber() { return threadCount() > 1 ? machine::thread() : 0; }

void barrier(const abi::Ident *place) {
  if (const uint32_t count = threadCount(); count > 1)
    machine::syncThreads(count, place);
}

} // namespace ompc
