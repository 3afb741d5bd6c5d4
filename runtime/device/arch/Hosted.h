// What `vgpu` and `cpu` have in common: teams, memory and output come from runtime/vgpu.
#pragma once

#include "abi/VirtualGpu.h"
#include "device/Machine.h"

namespace ompc::machine {

uint32_t team() { return __ompc_vgpu_team(); }
uint32_t teams() { return __ompc_vgpu_teams(); }

// Fibers do not run in lockstep, so the lanes of a warp need not meet.
uint64_t activeLanes() { return 0; }
void syncLanes(uint64_t) {}
void resetBarriers() {}
bool hasShuffleInstruction() { return false; }
void pause() { __ompc_vgpu_poll(0); }
void letOthersIn() { __ompc_vgpu_poll(abi::WroteMemory); }

void *allocate(uint64_t bytes) { return __ompc_vgpu_allocate(bytes); }
void release(void *memory) { __ompc_vgpu_free(memory); }
int print(const char *format, const void *arguments) {
  return __ompc_vgpu_print(format, arguments);
}
void report(const char *format, const void *arguments) { __ompc_vgpu_report(format, arguments); }
void reportFailure(const char *format, const FailureArguments &arguments) {
  report(format, &arguments);
}
double seconds() { return __ompc_vgpu_seconds(); }
void trap() { __ompc_vgpu_trap(); }

} // namespace ompc::machine
