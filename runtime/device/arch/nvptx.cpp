// NVIDIA GPUs.
#include "device/arch/Hardware.h"

// The driver supplies these two. ompc gives them their names back after it has linked the
// runtime, which has a malloc and a free of its own.
extern "C" {
void *__ompc_driver_malloc(uint64_t bytes);
void __ompc_driver_free(void *memory);

void *__ompc_heap_allocate(uint64_t bytes) { return __ompc_driver_malloc(bytes); }
void __ompc_heap_release(void *memory) { __ompc_driver_free(memory); }
}

namespace ompc::machine {

uint32_t thread() { return __nvvm_read_ptx_sreg_tid_x(); }
uint32_t threads() { return __nvvm_read_ptx_sreg_ntid_x(); }
uint32_t team() { return __nvvm_read_ptx_sreg_ctaid_x(); }
uint32_t teams() { return __nvvm_read_ptx_sreg_nctaid_x(); }
uint32_t warpSize() { return 32; }

// Not the aligned form: the lanes of a warp may arrive by different paths.
void syncTeam() { __nvvm_barrier_sync(0); }
// The threads that have no part in a region wait at barrier 0 meanwhile.
bool syncWarps(uint32_t count) {
  __nvvm_barrier_sync_cnt(1, count);
  return true;
}
uint64_t activeLanes() { return __nvvm_activemask(); }
void syncLanes(uint64_t lanes) { __nvvm_bar_warp_sync(uint32_t(lanes)); }
void pause() {}

uint64_t shuffleDown(uint64_t word, uint64_t bytes, uint32_t delta, uint32_t lanes) {
  const auto shuffle = [&](uint32_t half) {
    constexpr int LastLane = 31;
    return uint32_t(__nvvm_shfl_sync_down_i32(firstLanes(lanes), half, delta, LastLane));
  };
  if (bytes <= 4)
    return shuffle(word);
  // LLVM would take four instructions to join the halves.
  uint32_t low, high;
  asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(word));
  asm("mov.b64 %0, {%1, %2};" : "=l"(word) : "r"(shuffle(low)), "r"(shuffle(high)));
  return word;
}

double seconds() { return double(__nvvm_read_ptx_sreg_globaltimer()) * 1e-9; }
void trap() { __builtin_trap(); }

} // namespace ompc::machine
