// How many blocks a multiprocessor holds.
#include "simulator/machine/Model.h"

#include "simulator/ptx/Function.h"

#include <algorithm>

namespace ompc::simulator {

unsigned warpsWithRegisters(unsigned registers) {
  // A warp's registers come in units of 256, from one quarter of the register file.
  return 4 * (registersPerMultiprocessor / 4 / roundUp(std::max(registers, 1u) * warpSize, 256));
}

unsigned Model::residentBlocks(unsigned blockThreads, unsigned registers,
                               uint64_t blockShared) const {
  unsigned warps = roundUp(blockThreads, warpSize) / warpSize;
  uint64_t shared = roundUp(blockShared + sharedReserved, sharedUnit);
  return std::min({blocks, threads / warpSize / warps, warpsWithRegisters(registers) / warps,
                   shared ? unsigned(sharedBytes / shared) : blocks});
}

} // namespace ompc::simulator
