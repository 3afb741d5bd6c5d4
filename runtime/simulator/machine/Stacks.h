// The local memory of a warp's threads. It grows as they use it, for most use very little.
#pragma once

#include "simulator/machine/Address.h"
#include "simulator/ptx/Function.h"

#include <cstring>

namespace ompc::simulator {

class Stacks {
public:
  /// No variable has the address 0.
  static constexpr uint32_t bottom = 16;

  /// Adds poisoned bytes to a lane's stack, and returns where they start.
  uint32_t push(unsigned lane, uint32_t size, uint32_t alignment) {
    uint32_t start = roundUp(top[lane], alignment);
    top[lane] = start + size;
    if (top[lane] + widestAccess > stride)
      grow(roundUp(2 * top[lane], 64) + 64);
    memset(at(lane, start), poison, size);
    return start;
  }

  struct View {
    std::byte *at(unsigned lane, uint32_t offset) const {
      return bytes + size_t(lane) * stride + offset;
    }
    std::byte *bytes;
    uint32_t stride;
  };
  View view() { return {bytes.data(), stride}; }
  std::byte *at(unsigned lane, uint32_t offset) { return view().at(lane, offset); }

  std::array<uint32_t, warpSize> top;

private:
  void grow(uint32_t wider) {
    std::vector<std::byte> grown(size_t(wider) * warpSize);
    for (size_t lane = 0; stride && lane < warpSize; lane++)
      memcpy(&grown[lane * wider], at(lane, 0), stride);
    bytes = std::move(grown);
    stride = wider;
  }

  std::vector<std::byte> bytes;
  uint32_t stride = 0;
};

} // namespace ompc::simulator
