// AMD GPUs, with wavefronts of 32 or 64 lanes.
#include "device/State.h"
#include "device/arch/Hardware.h"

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

// The driver offers no heap. This one only grows, and starts afresh when its last block is freed.
// One word holds the count of live blocks above the bytes used, since a lock could hang a
// wavefront.
alignas(16) static char heap[abi::AmdHeapBytes];
static uint64_t heapState;
constexpr uint64_t OneBlock = 1ULL << 32;

void *allocate(uint64_t bytes) {
  for (;;) {
    const uint64_t state = atomicLoad(heapState, __ATOMIC_RELAXED);
    const uint64_t used = state < OneBlock ? 0 : state % OneBlock;
    if (bytes > sizeof heap - used)
      return nullptr;
    const uint64_t blocks = state - state % OneBlock + OneBlock;
    if (atomicReplace(heapState, state, blocks + used + (bytes + 15) / 16 * 16, __ATOMIC_ACQUIRE))
      return heap + used;
  }
}

void release(void *memory) {
  if (memory)
    atomicAdd(heapState, -OneBlock, __ATOMIC_RELEASE);
}

double seconds() {
  return double(__builtin_readsteadycounter()) / __omp_rtl_device_environment.clockFrequency;
}
void trap() { __builtin_trap(); }

} // namespace ompc::machine
