// The control variables that libomp keeps.
#pragma once

#include "host/Libomp.h"

namespace ompc {

// Those that decide where and how a kernel is launched.
int defaultDevice();
/// Each is 0 unless it has been set.
int teamsWanted();
int teamsThreadLimit();

/// Those that a task hands on to the tasks that it creates (OpenMP 5.2, 2.4).
struct TaskControls {
  /// The calling task's.
  TaskControls();
  /// Gives them to the calling task.
  void impose() const;

  int threads, threadLimit, isDynamic, activeLevels, device, chunk;
  omp_sched_t schedule;
};

} // namespace ompc
