// One thing that the runtime did, in the form that the log, the timeline and the totals all read.
#pragma once

#include "host/Events.h"
#include "support/Report.h"

#include <optional>
#include <string>
#include <string_view>

namespace ompc::trace {

enum class Action { Allocate, Reuse, Release, Free, ToDevice, FromDevice, Across, Attach, Launch };

struct Step {
  Action action;
  int device;
  /// "file:line" of the directive, or the name of a device routine.
  std::string where;
  /// The list item as written, or the function that a kernel is in.
  std::string_view subject;
  uint64_t bytes = 0;
  /// The reference count afterwards, for storage that has one.
  std::optional<uint64_t> references;
  LaunchShape shape;
  Clock::time_point end = Clock::now();
  /// Absent if the step was not timed on its own.
  std::optional<Clock::time_point> start;
  bool isOnGpu = false;
};

const char *nameOf(Action action);
std::string lineOf(const abi::Ident *place);

/// "12 us" or "3.4 ms"
std::string timeText(Clock::duration time);

/// The step as a line of the log.
std::string describe(const Step &step);

} // namespace ompc::trace
