// The instruction set of the virtual GPU: what a `vgpu` or `cpu` image asks of runtime/vgpu.
#pragma once

#include "abi/Kernel.h"

namespace ompc::abi {

/// The words of __ompc_vgpu_position, which tell the running thread where it is.
enum PositionWord {
  ThreadWord,
  ThreadsWord,
  TeamWord,
  TeamsWord,
  WarpSizeWord,
  IsCyclicWord,
  PositionWords
};

constexpr uint64_t WroteMemory = 0x9E3779B97F4A7C15;
} // namespace ompc::abi

extern "C" {

// A fiber's answers never change, so the optimiser may keep them in registers. After it, each call
// that is left becomes a load from the thread-local __ompc_vgpu_position.
[[gnu::const]] uint32_t __ompc_vgpu_thread();
[[gnu::const]] uint32_t __ompc_vgpu_threads();
[[gnu::const]] uint32_t __ompc_vgpu_team();
[[gnu::const]] uint32_t __ompc_vgpu_teams();
[[gnu::const]] uint32_t __ompc_vgpu_warp_size();
[[gnu::const]] bool __ompc_vgpu_is_cyclic();

/// Waits for every thread of the team that has not left the kernel.
void __ompc_vgpu_sync_team();
/// Waits for the team's first `count` threads.
void __ompc_vgpu_sync_threads(uint32_t count, const ompc::abi::Ident *place);
/// The word that the lane `delta` further on passed. The warp's first `lanes` lanes take part.
uint64_t __ompc_vgpu_shuffle_down(uint64_t word, uint32_t delta, uint32_t lanes);
/// A barrier for `count` threads, at which the first `holders` threads' values are folded into
/// thread 0's, in the order of the device runtime's shuffles. It does nothing and says false if the
/// program is being checked or varied, so that those shuffles run.
bool __ompc_vgpu_fold(uint32_t count, const ompc::abi::Ident *place, void *value, uint32_t holders,
                      void (*combine)(void *, const void *));
/// The thread may be waiting for memory to change, so the others must get their turn. `seen` is
/// what it read, or WroteMemory.
void __ompc_vgpu_poll(uint64_t seen);

/// Stops the program unless a GPU could reach `address`. Unoptimised code asks before each access.
void __ompc_vgpu_reach(const void *address);

void *__ompc_vgpu_allocate(uint64_t bytes);
void __ompc_vgpu_free(void *memory);
int __ompc_vgpu_print(const char *format, const void *arguments);
void __ompc_vgpu_report(const char *format, const void *arguments);
double __ompc_vgpu_seconds();
[[noreturn]] void __ompc_vgpu_trap();
}
