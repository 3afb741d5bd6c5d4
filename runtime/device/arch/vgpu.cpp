// The virtual GPU: each instruction that a GPU has and a CPU lacks is a call into runtime/vgpu.
#include "device/arch/Hosted.h"

namespace ompc::machine {

uint32_t thread() { return __ompc_vgpu_thread(); }
uint32_t threads() { return __ompc_vgpu_threads(); }
uint32_t warpSize() { return __ompc_vgpu_warp_size(); }
bool isSolo() { return false; }
bool dealsCyclically() { return __ompc_vgpu_is_cyclic(); }

void syncTeam() { __ompc_vgpu_sync_team(); }
void syncThreads(uint32_t count, const abi::Ident *place) {
  __ompc_vgpu_sync_threads(count, place);
}
uint64_t shuffleDown(uint64_t word, uint64_t, uint32_t delta, uint32_t lanes) {
  return __ompc_vgpu_shuffle_down(word, delta, lanes);
}

} // namespace ompc::machine
