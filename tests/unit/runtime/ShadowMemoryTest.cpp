// What the checker remembers of each granule of a device's memory.
#include "check/Block.h"

#include <doctest/doctest.h>

using namespace ompc::check;

namespace {

struct MappedBytes {
  MappedBytes() { block.pairWith(host, host); }
  uint8_t stateAt(uint64_t offset) const { return block.states[offset / block.granuleSize()]; }

  alignas(8) char host[32] = {}, device[32] = {};
  Block block{Block::Kind::Mapped, {device, sizeof device}, 0};
};

} // namespace

TEST_CASE_FIXTURE(MappedBytes, "granules are words until something touches a part of one") {
  CHECK(block.onDevice({device + 8, 16}).size() == 2);
  CHECK(block.onDevice({device + 2, 2}).front() == 1);
  CHECK(block.granuleSize() == 2);
}

TEST_CASE_FIXTURE(MappedBytes, "the parts of a granule keep its state and its history") {
  block.hostWrites({host + 8, 8}, Stamp(7, 3));
  const uint64_t granule = block.onDevice({device + 13, 1}).front();
  CHECK(stateAt(7) == 0);
  CHECK(stateAt(13) == HostAhead);
  CHECK(block.history(granule).write.get().time() == 7);
  CHECK(block.history(granule).write.get().thread() == 3);
}

TEST_CASE_FIXTURE(MappedBytes,
                  "the sound part ends at the first granule that the host has changed") {
  CHECK(block.soundPart().size == 32);
  block.hostWrites({host + 16, 8}, {});
  CHECK(block.soundPart().size == 16);
}

TEST_CASE_FIXTURE(MappedBytes, "a write that was not instrumented is found by its value") {
  block.suspect({host, 32});
  host[25] = 1;
  block.reconcile();
  CHECK(stateAt(0) == 0);
  CHECK(stateAt(25) == HostAhead);
}

TEST_CASE_FIXTURE(MappedBytes, "a new range takes the place of those that it overlaps") {
  RangeMap<int> ranges;
  ranges.insert({host, 8}, 1);
  ranges.insert({host + 16, 8}, 2);
  ranges.insert({host + 4, 8}, 3);
  CHECK(ranges.find(host) == nullptr);
  CHECK(ranges.find(host + 11)->value == 3);
  CHECK(ranges.gapAround(host + 13, {host, 32}).size == 4);
}
