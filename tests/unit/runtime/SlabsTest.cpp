// A kernel that counts as the slabs' arguments say must run each iteration once.
#include "host/Slabs.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

using namespace ompc;

namespace {

using Point = std::vector<uint64_t>;

/// What a kernel makes of the arguments, in its 32 bits.
Point pointOf(const Slab &slab, uint32_t number) {
  std::vector<void *> arguments;
  slab.appendTo(arguments);
  Point point;
  uint32_t outer = 0;
  for (size_t level = 0; level < slab.ranges.size(); ++level) {
    const auto word = [&](int which) {
      return reinterpret_cast<uintptr_t>(arguments[4 * level + which]);
    };
    const auto inner = [&](size_t next) -> uint32_t {
      if (next == slab.ranges.size())
        return number;
      const auto multiplier = reinterpret_cast<uintptr_t>(arguments[4 * next + 2]);
      REQUIRE(multiplier <= UINT32_MAX);
      return number * multiplier >> reinterpret_cast<uintptr_t>(arguments[4 * next + 3]);
    }(level + 1);
    point.push_back(word(0) + uint32_t(inner + outer * uint32_t(word(1))));
    outer = inner;
  }
  return point;
}

} // namespace

TEST_CASE("slabs cover a nest once, however small they must be") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Point sizes(1 + random() % 3);
    uint64_t total = 1, ran = 0;
    for (uint64_t &size : sizes)
      total *= size = random() % 9;
    const uint64_t largest = 1 + random() % 100;
    std::set<Point> seen;
    const auto run = [&](const Slab &slab) {
      REQUIRE(slab.count <= largest);
      for (uint32_t number = 0; number < slab.count; ++number, ++ran) {
        const Point point = pointOf(slab, number);
        REQUIRE(std::ranges::equal(point, sizes, std::less()));
        seen.insert(point);
      }
    };
    forEachSlab(sizes, run, largest);
    CHECK(ran == total);
    CHECK(seen.size() == total);
  }
}

TEST_CASE("the multipliers are exact up to the end of the largest slab") {
  for (const uint64_t columns : {1, 2, 3, 7, 641, 65536, 65537, 1'000'000'007, 2'147'483'647}) {
    const Point sizes{(5ULL << 30) / columns + 1, columns};
    uint64_t ran = 0;
    forEachSlab(sizes, [&](const Slab &slab) {
      const uint64_t width = slab.ranges[1].size;
      for (const uint64_t number : {slab.count - 1, slab.count - width, width - 1})
        CHECK(pointOf(slab, number) ==
              Point{slab.ranges[0].first + number / width, slab.ranges[1].first + number % width});
      ran += slab.count;
    });
    CHECK(ran == sizes[0] * columns);
  }
}
