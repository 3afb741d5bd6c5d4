// Work for a device that goes on in the background.
#pragma once

#include <functional>

namespace ompc {

/// Runs `work` as a target task, after the `count` depend objects at `dependences`.
void deferAfter(int count, void *const *dependences, std::function<void()> work);

} // namespace ompc
