// The `cpu` device: a GPU whose teams have one thread. These constants fold the runtime away.
#include "device/arch/Hosted.h"

namespace ompc::machine {

uint32_t thread() { return 0; }
uint32_t threads() { return 1; }
uint32_t warpSize() { return 1; }
bool isSolo() { return true; }
bool dealsCyclically() { return false; }

void syncTeam() {}
void syncThreads(uint32_t, const abi::Ident *) {}
uint64_t shuffleDown(uint64_t word, uint64_t, uint32_t, uint32_t) { return word; }
} // namespace ompc::machine
