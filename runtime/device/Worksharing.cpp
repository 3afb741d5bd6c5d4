// Deals out the iterations of loops, and picks the thread for `single` and `masked`.
//
// Every schedule is static here. Chunks dealt in turn are one of the outcomes that `dynamic` and
// `guided` allow, and a GPU balances its load by switching warps.
#include "abi/StaticSchedule.h"
#include "device/Debug.h"

using namespace ompc;

SPECIALIZED static void deal(uint64_t me, uint64_t parts, uint64_t chunk, uint64_t &first,
                             uint64_t &last, uint64_t &stride) {
  check(first <= last, "a loop with no iterations is being shared out");
  abi::dealStatically(me, parts, chunk, first, last, stride);
}

extern "C" {

SPECIALIZED void __kmpc_for_static_init_8u(const abi::Ident *, int32_t, int32_t, int32_t *,
                                           uint64_t &first, uint64_t &last, uint64_t &stride,
                                           int64_t, int64_t chunk) {
  const Traced traced;
  deal(threadNumber(), threadCount(), chunk, first, last, stride);
}

SPECIALIZED void __kmpc_distribute_static_init_8u(const abi::Ident *, int32_t, int32_t, int32_t *,
                                                  uint64_t &first, uint64_t &last, uint64_t &stride,
                                                  int64_t, int64_t chunk) {
  const Traced traced;
  deal(machine::team(), machine::teams(), chunk, first, last, stride);
}

/// A flat kernel deals straight to all the threads of the grid.
SPECIALIZED void __ompc_grid_static_init(uint64_t &first, uint64_t &last, uint64_t &stride,
                                         int64_t chunk) {
  const Traced traced;
  const uint64_t threads = machine::threads();
  deal(machine::team() * threads + machine::thread(), machine::teams() * threads, chunk, first,
       last, stride);
}

/// A kernel that takes slabs has fewer than 2^32 threads.
uint32_t __ompc_grid_thread() { return machine::team() * machine::threads() + machine::thread(); }
uint32_t __ompc_grid_threads() { return machine::teams() * machine::threads(); }

void __kmpc_for_static_fini(const abi::Ident *, int32_t) {}
void __kmpc_distribute_static_fini(const abi::Ident *, int32_t) {}

/// For a loop with no `schedule`.
int64_t __ompc_default_chunk() { return machine::dealsCyclically() ? 1 : 0; }

/// For `schedule(runtime)`.
int64_t __ompc_runtime_chunk() {
  const Controls set = controls();
  return set.scheduleChunk > 0 ? set.scheduleChunk : set.scheduleKind != Controls::Static;
}

int32_t __kmpc_single(const abi::Ident *, int32_t) { return threadNumber() == 0; }
void __kmpc_end_single(const abi::Ident *, int32_t) {}

int32_t __kmpc_masked(const abi::Ident *, int32_t, int32_t filter) {
  return int32_t(threadNumber()) == filter;
}
void __kmpc_end_masked(const abi::Ident *, int32_t) {}

/// `copyprivate`: the sender's object reaches the others piece by piece, through shared memory.
void __ompc_broadcast(const abi::Ident *place, uint32_t sender, char *object, uint64_t bytes) {
  const Traced traced;
  constexpr uint64_t Piece = 256;
  static TEAM_SHARED char staging[Piece];
  if (threadCount() == 1)
    return;
  for (uint64_t done = 0; done < bytes; done += Piece) {
    const uint64_t size = min(Piece, bytes - done);
    if (threadNumber() == sender)
      __builtin_memcpy(&machine::shared(staging[0]), object + done, size);
    barrier(place);
    if (threadNumber() != sender)
      __builtin_memcpy(object + done, &machine::shared(staging[0]), size);
    barrier(place);
  }
}
}
