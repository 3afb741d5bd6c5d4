// The GPUs that can be simulated. docs/simulator.md gives the sources of the figures.
#pragma once

#include <cstdint>
#include <string_view>

namespace ompc::simulator {

constexpr unsigned maxThreadsPerBlock = 1024;
constexpr unsigned largestBlock[] = {1024, 1024, 64}, largestGrid[] = {INT32_MAX, 65535, 65535};
constexpr unsigned registersPerMultiprocessor = 64 << 10;
constexpr unsigned defaultSharedPerBlock = 48 << 10;
constexpr unsigned maxStackBytes = 512 << 10;

struct Model {
  std::string_view name, title;
  unsigned capability; ///< 90 for sm_90.
  unsigned multiprocessors;
  unsigned threads, blocks, sharedBytes; ///< That one multiprocessor holds at a time.
  unsigned sharedUnit, sharedReserved;   ///< A block's shared memory is rounded, and added to.
  unsigned l2Bytes, memoryGiB, megahertz;

  uint64_t memoryBytes() const { return uint64_t(memoryGiB) << 30; }
  /// How many such blocks one multiprocessor holds at a time.
  unsigned residentBlocks(unsigned blockThreads, unsigned registers, uint64_t blockShared) const;
};

constexpr Model models[] = {
    {"v100", "V100", 70, 80, 2048, 32, 96 << 10, 256, 0, 6 << 20, 16, 1530},
    {"t4", "T4", 75, 40, 1024, 16, 64 << 10, 256, 0, 4 << 20, 16, 1590},
    {"a100", "A100", 80, 108, 2048, 32, 164 << 10, 128, 1024, 40 << 20, 40, 1410},
    {"h100", "H100", 90, 132, 2048, 32, 228 << 10, 128, 1024, 50 << 20, 80, 1980},
};

/// The most warps of a kernel whose registers fit into one multiprocessor.
unsigned warpsWithRegisters(unsigned registers);

} // namespace ompc::simulator
