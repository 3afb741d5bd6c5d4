// Prints the runtime's failures and its call trace.
#include "device/Debug.h"

namespace ompc {

void fail(const char *message) {
  machine::reportFailure("ompc device runtime: team %u, thread %u: %s\n",
                         {machine::team(), machine::thread(), message});
  machine::trap();
}

// The kernel has one depth, so the trace follows one line of control: the first team's main
// thread, and thread 0 while the main thread waits for it.
uint16_t *Traced::enter(const char *function) {
  const bool isFollowed = isMainThread() || (machine::thread() == 0 && threadState().level > 0);
  if (machine::team() != 0 || !isFollowed)
    return nullptr;

  uint16_t &depth = teamState().environment->dynamic->traceDepth;
  const struct {
    uint32_t thread;
    int32_t indent;
    const char *padding, *function;
  } arguments{machine::thread(), 2 * depth++, "", function};
  machine::print("team 0, thread %4u: %*s%s\n", &arguments);
  return &depth;
}

} // namespace ompc
