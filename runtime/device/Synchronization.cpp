// Barriers, locks, critical sections and ordered regions.
#include "device/Debug.h"

using namespace ompc;

namespace {

/// The eight bytes of an omp_lock_t or omp_nest_lock_t, or the head of a critical section's name.
struct Lock {
  /// 0 while it is free.
  uint32_t holder;
  uint32_t depth;

  static uint32_t me() { return machine::team() * machine::threads() + machine::thread() + 1; }
  bool isMine() { return atomicLoad(holder, __ATOMIC_RELAXED) == me(); }
  bool tryAcquire() {
    const bool isTaken = atomicReplace(holder, 0U, me(), __ATOMIC_ACQUIRE);
    if (!isTaken)
      machine::pause();
    return isTaken;
  }
  void acquire() {
    while (!tryAcquire()) {
    }
  }
  void release() {
    check(isMine(), "a lock is unset by a thread that does not hold it");
    atomicStore(holder, 0U, __ATOMIC_RELEASE);
    machine::letOthersIn();
  }
};

} // namespace

/// The iteration of an ordered loop that may run.
static TEAM_SHARED uint64_t orderedTurn;

extern "C" {

void __kmpc_barrier(const abi::Ident *place, int32_t) {
  const Traced traced;
  barrier(place);
}

void __kmpc_flush(const abi::Ident *) {
  fence(__ATOMIC_SEQ_CST);
  machine::pause();
}

// Lanes in lockstep cannot wait for each other, so generated code lets them take turns.
uint64_t __kmpc_warp_active_thread_mask() { return machine::activeLanes(); }
void __kmpc_syncwarp(uint64_t lanes) { machine::syncLanes(lanes); }
uint32_t __ompc_lane() { return machine::lane(); }

void __kmpc_critical(const abi::Ident *, int32_t, Lock *name) {
  const Traced traced;
  name->acquire();
}
void __kmpc_end_critical(const abi::Ident *, int32_t, Lock *name) { name->release(); }

void omp_init_lock(Lock *lock) { *lock = {}; }
void omp_init_lock_with_hint(Lock *lock, int) { *lock = {}; }
void omp_destroy_lock(Lock *lock) { check(lock->holder == 0, "a lock is destroyed while set"); }
void omp_set_lock(Lock *lock) { lock->acquire(); }
void omp_unset_lock(Lock *lock) { lock->release(); }
int omp_test_lock(Lock *lock) { return lock->tryAcquire(); }

void omp_init_nest_lock(Lock *lock) { omp_init_lock(lock); }
void omp_init_nest_lock_with_hint(Lock *lock, int) { omp_init_lock(lock); }
void omp_destroy_nest_lock(Lock *lock) { omp_destroy_lock(lock); }

int omp_test_nest_lock(Lock *lock) {
  return lock->isMine() || lock->tryAcquire() ? int(++lock->depth) : 0;
}

void omp_set_nest_lock(Lock *lock) {
  while (!omp_test_nest_lock(lock)) {
  }
}

void omp_unset_nest_lock(Lock *lock) {
  if (--lock->depth == 0)
    lock->release();
}

/// All threads call this before an ordered loop. The first barrier lets an earlier one end.
void __ompc_ordered_start(const abi::Ident *place) {
  if (threadCount() == 1)
    return;
  barrier(place);
  if (threadNumber() == 0)
    machine::shared(orderedTurn) = 0;
  barrier(place);
}

void __ompc_ordered_wait(uint64_t iteration) {
  while (threadCount() > 1 &&
         atomicLoad(machine::shared(orderedTurn), __ATOMIC_ACQUIRE) != iteration)
    machine::pause();
}

void __ompc_ordered_pass(uint64_t next) {
  if (threadCount() > 1)
    atomicStore(machine::shared(orderedTurn), next, __ATOMIC_RELEASE);
}
}
