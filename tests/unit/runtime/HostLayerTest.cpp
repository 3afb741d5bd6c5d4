// The parts of the host runtime that need no device.
#include "abi/PrintLog.h"
#include "host/MapList.h"
#include "support/Print.h"

#include <doctest/doctest.h>

#include <cstring>

using namespace ompc;

namespace {

/// Entries in the form that a stub passes.
struct ArrayBuilder {
  void add(const MapEntry &entry) {
    bases.push_back(entry.base);
    begins.push_back(entry.begin);
    sizes.push_back(entry.size);
    types.push_back(entry.type);
  }
  OffloadArrays arrays() {
    return {uint32_t(bases.size()), bases.data(), begins.data(), sizes.data(), types.data()};
  }

  std::vector<void *> bases, begins;
  std::vector<int64_t> sizes;
  std::vector<uint64_t> types;
};

} // namespace

TEST_CASE("entries that overlap become one block, and blocks keep the order of the source") {
  char memory[100];
  ArrayBuilder builder;
  builder.add({memory, memory + 60, 10, abi::To});
  builder.add({memory, memory, 20, abi::To});
  builder.add({memory, memory + 10, 30, abi::From | abi::Present});
  builder.add({memory, memory + 40, 10, abi::Alloc});

  MapList list(builder.arrays());
  const std::vector<MapGroup> &groups = list.groups();
  REQUIRE(groups.size() == 3);
  CHECK(groups[0].block.begin - memory == 60);
  CHECK(groups[1].block.size == 40);
  CHECK(groups[1].block.type == abi::Present);
  CHECK(groups[1].members.size() == 2);
  CHECK(groups[2].members.empty());
}

TEST_CASE("a strided section is copied run by run, and whole rows at once") {
  const auto runsOf = [](int64_t stride) {
    static char rows[64];
    ArrayBuilder builder;
    builder.add({rows, rows, 8, abi::To});
    builder.add({rows, reinterpret_cast<char *>(3), stride, abi::Dimension});
    return MapList(builder.arrays()).entries;
  };
  REQUIRE(runsOf(16).size() == 3);
  CHECK(runsOf(16)[2].begin - runsOf(16)[0].begin == 32);
  REQUIRE(runsOf(8).size() == 1);
  CHECK(runsOf(8)[0].size == 24);
}

TEST_CASE("a call of printf reads the same from an AMD GPU's log as from its arguments") {
  const char *format = "%c|%*.*f|%s|%ld|100%%|%-3hhd|";
  const struct {
    int letter, width, precision;
    double real;
    const char *text;
    long large;
    int small;
  } call{'x', 6, 2, 1.5, "odd", 1L << 40, 7};
  const std::string expected = "x|  1.50|odd|1099511627776|100%|7  |";
  const void *arguments = &call;
  CHECK(formatPrint(format, arguments, Strings::Pointed) == expected);

  alignas(8) char record[128];
  const uint64_t size = abi::recordPrint(format, &call, record);
  CHECK(size == abi::recordPrint(format, &call, nullptr));
  arguments = record + std::strlen(record) + 1;
  CHECK(formatPrint(record, arguments, Strings::InPlace) == expected);
  CHECK(uint64_t(static_cast<const char *>(arguments) - record + 7) / 8 * 8 == size);
}
