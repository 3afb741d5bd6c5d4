// What a team knows of itself. A flat kernel touches none of it.
//
// Only the outermost parallel region gets threads. Those nested in it run on the thread that meets
// them, so a thread's whole history is its nesting level.
#pragma once

#include "device/Machine.h"

extern "C" ompc::abi::DeviceEnvironment __omp_rtl_device_environment;

namespace ompc {

using ParallelWrapper = void (*)(uint16_t level, uint32_t thread);

struct TeamState {
  const abi::KernelEnvironment *environment;
  bool isSpmd;
  /// The threads in the latest outermost parallel region. It is 0 before the first.
  uint32_t regionSize;

  /// What the main thread of a generic kernel has posted for its workers. Null sends them home.
  ParallelWrapper work;
  void **captures;

  uint32_t sharedStackUsed;
};

struct ThreadState {
  uint8_t level;
  bool inExplicitTask : 1, inFinalTask : 1;
};

/// The internal control variables that device code can set. Each task has its own.
struct alignas(8) Controls {
  static constexpr uint8_t Static = 1;

  int32_t scheduleChunk = 0;
  uint16_t wantedThreads = 0;
  uint8_t scheduleKind = Static;
  bool isMonotonic : 1 = false, isDynamic : 1 = false, mayBeActive : 1 = true;
};

/// Those of the task that a thread is running. A program that sets none keeps none.
Controls controls(uint32_t thread = machine::thread());
void setControls(Controls changed);

/// Each thread of a lean kernel keeps its own copy of all this, which ends up in its registers.
bool isLean();
TeamState &teamState();
ThreadState &threadState();

/// The most threads that a parallel region can have.
uint32_t threadLimit();
/// The thread that runs a generic kernel's serial code: the first of the last warp.
uint32_t genericMainThread();
bool isMainThread();

/// The innermost parallel region is the one that has the team's threads.
bool isInTeamRegion();
/// Within the innermost parallel region.
uint32_t threadNumber();
uint32_t threadCount();
void barrier(const abi::Ident *place);

} // namespace ompc
