// All that the device runtime needs from a machine. arch/ has one implementation for each.
#pragma once

#include "abi/Kernel.h"

/// One copy for each team. Like the hardware's, it starts out as garbage.
#define TEAM_SHARED __attribute__((address_space(3), loader_uninitialized))

/// An entry that takes a function or a size. Inlined, it calls directly and its loops unroll.
#define SPECIALIZED [[gnu::always_inline]]

namespace ompc::machine {

uint32_t thread();
uint32_t threads();
uint32_t team();
uint32_t teams();
uint32_t warpSize();
/// Teams have one thread, always. All that coordinates threads folds away.
bool isSolo();
/// Neighbouring threads should take neighbouring iterations, so that their loads coalesce.
bool dealsCyclically();

/// Waits for every thread of the team that has not left the kernel. It stays a call, under this
/// name, until ompc has removed the barriers that a kernel does not need.
[[gnu::noinline]] void syncTeam() asm("__ompc_sync_team");
/// The same, where the compiler needs it and the program has not asked for it. Only these may go.
[[gnu::noinline]] inline void compilersBarrier() asm("__ompc_compilers_barrier");
inline void compilersBarrier() { syncTeam(); }
/// Waits for the team's first `count` threads, while the others wait in syncTeam.
void syncThreads(uint32_t count, const abi::Ident *place);
/// Prepares syncThreads. One thread calls it before the team's first barrier.
void resetBarriers();
uint64_t activeLanes();
void syncLanes(uint64_t lanes);
/// The word that the lane `delta` further on passed, or at least so many of its `bytes`. The warp's
/// first `lanes` lanes take part.
uint64_t shuffleDown(uint64_t word, uint64_t bytes, uint32_t delta, uint32_t lanes);
/// Otherwise a shuffle takes a switch between fibers, and __ompc_vgpu_fold is quicker.
bool hasShuffleInstruction();
/// Called in each round of a busy wait, and after a lock is released.
void pause();
void letOthersIn();

void *allocate(uint64_t bytes);
void release(void *memory);
/// The arguments lie in a buffer, each at its natural alignment.
int print(const char *format, const void *arguments);
/// The same, to standard error.
void report(const char *format, const void *arguments);
struct FailureArguments {
  uint32_t team, thread;
  const char *message;
};
/// The same again, for the runtime's own short messages.
void reportFailure(const char *format, const FailureArguments &arguments);
double seconds();
[[noreturn]] void trap();

inline uint32_t lane() { return thread() & (warpSize() - 1); }

/// The generic address of a TEAM_SHARED variable.
template <class T> T &shared(__attribute__((address_space(3))) T &variable) {
  return *(T *)&variable;
}

} // namespace ompc::machine

namespace ompc {

auto min(auto a, auto b) { return a < b ? a : b; }

template <class T> T atomicLoad(T &object, int order) {
  return __scoped_atomic_load_n(&object, order, __MEMORY_SCOPE_DEVICE);
}
template <class T> void atomicStore(T &object, T value, int order) {
  __scoped_atomic_store_n(&object, value, order, __MEMORY_SCOPE_DEVICE);
}
template <class T> T atomicAdd(T &object, T value, int order) {
  return __scoped_atomic_fetch_add(&object, value, order, __MEMORY_SCOPE_DEVICE);
}
template <class T> bool atomicReplace(T &object, T expected, T value, int order) {
  return __scoped_atomic_compare_exchange_n(&object, &expected, value, false, order,
                                            __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}
inline void fence(int order) { __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_DEVICE); }

} // namespace ompc
