// The control variables that libomp keeps, and that decide where and how a kernel is launched.
#pragma once

namespace ompc {

int defaultDevice();
/// Each is 0 unless it has been set.
int teamsWanted();
int teamsThreadLimit();

} // namespace ompc
