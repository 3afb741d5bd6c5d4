// A construct's data as a flat list, with its mappers and strides expanded, and in groups of
// entries that share storage.
#pragma once

#include "abi/Program.h"

#include <vector>

namespace ompc {

using abi::OffloadArrays;

struct MapEntry {
  char *end() const { return begin + size; }
  bool has(uint64_t bits) const { return (type & bits) != 0; }

  char *base = nullptr, *begin = nullptr;
  int64_t size = 0;
  uint64_t type = 0;
  const char *name = nullptr;
};

/// Entries that overlap are one block on the device. Its members are those that are copied.
struct MapGroup {
  MapEntry block;
  std::vector<MapEntry> members;
  /// The part that the program has named. The rest is mapped only if none of it is there already.
  char *namedBegin = nullptr, *namedEnd = nullptr;
};

struct MapList {
  explicit MapList(const OffloadArrays &arrays);
  /// Adds a variable that has an abi::ImplicitMap, unless the construct has mapped it itself.
  void addImplicit(const abi::OffloadEntry &pointer);

  /// They are found once, so a target region unmaps just what it has mapped.
  std::vector<MapGroup> &groups();

  /// In the order written. Literals and private copies need no mapping, and are left out.
  std::vector<MapEntry> entries, attachments;
  /// The pointers of a kernel that no clause names, which are only looked up.
  std::vector<const char *> barePointers;

private:
  std::vector<MapGroup> grouped;
};

MapEntry entryOf(const OffloadArrays &arrays, uint32_t index);

} // namespace ompc
