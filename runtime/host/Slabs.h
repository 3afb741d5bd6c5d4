// Cuts a nest of collapsed loops into slabs, boxes of iterations that a GPU can count in 32 bits.
#pragma once

#include "abi/Kernel.h"

#include <functional>
#include <span>
#include <vector>

namespace ompc {

struct Slab {
  /// The last arguments of the kernel, as abi::SlabParameter has them.
  void appendTo(std::vector<void *> &arguments) const;

  struct Range {
    uint64_t first, size;
  };
  /// One for each loop, from the outermost.
  std::vector<Range> ranges;
  uint64_t count;
};

/// An empty nest has one empty slab. A loop is cut only if those outside it have one iteration in
/// the slab, and it is still too large.
void forEachSlab(std::span<const uint64_t> sizes, const std::function<void(const Slab &)> &run,
                 uint64_t largest = abi::LargestSlab);

} // namespace ompc
