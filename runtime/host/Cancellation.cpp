// A barrier is a point at which threads leave a parallel region that has been cancelled. If it
// stands in a function that the region has called, they leave by longjmp.
#include "abi/Cancellation.h"

#include "host/Libomp.h"

#include <csetjmp>

namespace ompc {

using namespace libomp;

/// It lies in the frame of a region that may be cancelled, which calls _setjmp on it.
struct CancellationExit {
  std::jmp_buf place;
  CancellationExit *outer;
  int level;
};
static_assert(sizeof(CancellationExit) <= abi::CancellationExitBytes);

static thread_local CancellationExit *innermost;

extern "C" {

void __ompc_enter_cancellable(CancellationExit *exit) {
  exit->outer = innermost;
  exit->level = omp_get_level();
  innermost = exit;
}

void __ompc_leave_cancellable(CancellationExit *exit) { innermost = exit->outer; }

/// Waits for the team, and tells all its threads alike whether the region has been cancelled. With
/// libomp's cancel_barrier, a slow thread may hear of a `cancel` that comes after the barrier, and
/// the team then hangs.
int32_t __ompc_cancelling_barrier(const abi::Ident *place, int32_t thread) {
  __kmpc_barrier(place, thread);
  const int32_t isCancelled = __kmpc_cancellationpoint(place, thread, abi::CancelParallel);
  __kmpc_barrier(place, thread);
  return isCancelled;
}

void __ompc_before_orphaned_barrier(const abi::Ident *place, int32_t thread) {
  if (innermost && innermost->level == omp_get_level() && __ompc_cancelling_barrier(place, thread))
    _longjmp(innermost->place, 1);
}
}

} // namespace ompc
