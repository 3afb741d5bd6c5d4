// Keeps a team's state in its shared memory, or in a lean kernel a copy for each thread.
#include "device/State.h"

[[gnu::visibility("protected")]] ompc::abi::DeviceEnvironment __omp_rtl_device_environment;

namespace ompc {

struct OwnState {
  TeamState team;
  ThreadState thread;
  Controls controls;
};
static_assert(sizeof(OwnState) <= abi::OwnStateBytes);

// ompc defines both when it links the runtime. The first is null unless the kernel is lean.
extern "C" [[gnu::const]] OwnState *__ompc_own_state();
extern "C" const uint32_t __ompc_sets_controls;

static TEAM_SHARED TeamState team;
static TEAM_SHARED ThreadState threads[abi::MaxTeamSize + abi::MaxWarpSize];
static TEAM_SHARED uint64_t controlWords[abi::MaxTeamSize + abi::MaxWarpSize];

bool isLean() { return __ompc_own_state(); }
TeamState &teamState() { return isLean() ? __ompc_own_state()->team : machine::shared(team); }

ThreadState &threadState() {
  return isLean() ? __ompc_own_state()->thread : machine::shared(threads[machine::thread()]);
}

static Controls &controlsOf(uint32_t thread) {
  return isLean() ? __ompc_own_state()->controls
                  : reinterpret_cast<Controls &>(machine::shared(controlWords[thread]));
}

Controls controls(uint32_t thread) {
  return __ompc_sets_controls ? controlsOf(thread) : Controls();
}

void setControls(Controls changed) {
  if (__ompc_sets_controls)
    controlsOf(machine::thread()) = changed;
}

uint32_t threadLimit() {
  if (machine::isSolo())
    return 1;
  return machine::threads() - (teamState().isSpmd ? 0 : machine::warpSize());
}

uint32_t genericMainThread() { return (machine::threads() - 1) & -machine::warpSize(); }

bool isMainThread() {
  return machine::isSolo() || machine::thread() == (teamState().isSpmd ? 0 : genericMainThread());
}

// A generic kernel's main thread runs a region of one thread itself.
bool isInTeamRegion() {
  return !machine::isSolo() && threadState().level == 1 &&
         (teamState().isSpmd || teamState().regionSize > 1);
}

uint32_t threadCount() { return isInTeamRegion() ? teamState().regionSize : 1; }
uint32_t threadNumber() { return isInTeamRegion() ? machine::thread() : 0; }

void barrier(const abi::Ident *place) {
  if (isInTeamRegion())
    machine::syncThreads(threadCount(), place);
}

} // namespace ompc
