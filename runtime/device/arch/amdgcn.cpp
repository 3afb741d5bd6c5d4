// AMD GPUs, with wavefronts of 32 or 64 lanes.
#include "device/Debug.h"
#include "device/arch/Hardware.h"
#include "device/arch/Heap.h"

namespace ompc::machine {

uint32_t thread() { return __builtin_amdgcn_workitem_id_x(); }
uint32_t threads() { return __builtin_amdgcn_workgroup_size_x(); }
uint32_t team() { return __builtin_amdgcn_workgroup_id_x(); }
uint32_t teams() { return __builtin_amdgcn_grid_size_x() / threads(); }
uint32_t warpSize() { return __builtin_amdgcn_wavefrontsize(); }

void syncTeam() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// A workgroup has only one barrier, for all its wavefronts.
bool syncWarps(uint32_t) { return false; }

// A wavefront runs in lockstep: only the compiler needs telling.
uint64_t activeLanes() { return 0; }
void syncLanes(uint64_t) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
void pause() { __builtin_amdgcn_s_sleep(2); }

uint64_t shuffleDown(uint64_t word, uint64_t bytes, uint32_t delta, uint32_t) {
  const auto shuffle = [&](uint32_t half) -> uint64_t {
    return uint32_t(__builtin_amdgcn_ds_bpermute((lane() + delta) * sizeof half, half));
  };
  return shuffle(word) | (bytes > 4 ? shuffle(word >> 32) << 32 : 0);
}

double seconds() {
  return double(__builtin_readsteadycounter()) / __omp_rtl_device_environment.clockFrequency;
}

/// Ends the wavefront. Others may wait for it for ever, so the host watches the log, too.
[[noreturn, gnu::always_inline]] static void stop(abi::PrintLog::Stop cause) {
  __atomic_store_n(&__ompc_print.log->stop, cause, __ATOMIC_RELEASE);
  __builtin_amdgcn_endpgm();
}

void trap() { stop(abi::PrintLog::Trapped); }

} // namespace ompc::machine

using namespace ompc;

extern "C" {

[[gnu::visibility("protected")]] abi::Arena *__ompc_heap;
void *__ompc_heap_allocate(uint64_t bytes) { return heap::allocate(__ompc_heap, bytes); }
void __ompc_heap_release(void *memory) { heap::release(memory); }

[[noreturn]] void __ompc_trap() { machine::trap(); }

/// The stack grows upwards from 0, so this function's own frame lies beyond all that is in use.
[[gnu::noinline]] void __ompc_check_stack() {
  constexpr int PrivateSegmentSize = 6; // a word of hsa_kernel_dispatch_packet_t
  const auto *packet = (const uint32_t *)__builtin_amdgcn_dispatch_ptr();
  using OnStack = __attribute__((address_space(5))) char *;
  char top;
  if (uintptr_t(OnStack(&top)) >= packet[PrivateSegmentSize])
    machine::stop(abi::PrintLog::OutOfStack);
}
}
