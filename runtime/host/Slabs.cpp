// Nearly every nest is one slab. A larger one is cut along its outer loops.
#include "host/Slabs.h"

#include <algorithm>
#include <bit>

namespace ompc {

void Slab::appendTo(std::vector<void *> &arguments) const {
  uint64_t divisor = std::max<uint64_t>(count, 1);
  for (const auto &[first, size] : ranges) {
    // Granlund and Montgomery, "Division by invariant integers using multiplication", theorem 4.2.
    const uint64_t shift = 31 + std::bit_width(divisor - 1);
    const uint64_t multiplier = ((1ULL << shift) + divisor - 1) / divisor;
    for (const uint64_t word : {first, -size, multiplier, shift})
      arguments.push_back(reinterpret_cast<void *>(word));
    divisor /= std::max<uint64_t>(size, 1);
  }
  arguments.push_back(reinterpret_cast<void *>(count));
}

void forEachSlab(std::span<const uint64_t> sizes, const std::function<void(const Slab &)> &run,
                 uint64_t largest) {
  // From the innermost loop outwards, each has as many iterations in a slab as still fit.
  Slab slab{std::vector<Slab::Range>(sizes.size()), 0};
  if (std::ranges::count(sizes, 0))
    return run(slab);
  std::vector<uint64_t> steps(sizes.size());
  for (size_t level = sizes.size(); level-- > 0; largest /= steps[level])
    steps[level] = std::min(sizes[level], largest);

  const auto cut = [&](const auto &self, size_t level, uint64_t count) -> void {
    if (level == sizes.size()) {
      slab.count = count;
      return run(slab);
    }
    Slab::Range &range = slab.ranges[level];
    for (range.first = 0; range.first < sizes[level]; range.first += range.size) {
      range.size = std::min(steps[level], sizes[level] - range.first);
      self(self, level + 1, count * range.size);
    }
  };
  cut(cut, 0, 1);
}

} // namespace ompc
