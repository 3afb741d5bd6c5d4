// Threads of the runtime's own, for target tasks, fallbacks and the host's teams. To libomp each is
// an initial thread: alone in its team, and at nesting level 0.
#pragma once

#include <functional>

namespace ompc {

/// Starts `work` at once, on a thread that has nothing else to do.
void runInBackground(std::function<void()> work);

} // namespace ompc
