// A construct's data as a flat list, with its mappers and strides expanded, and in groups of
// entries that share storage.
#pragma once

#include "host/Libomptarget.h"

#include <vector>

namespace ompc {

struct MapEntry {
  char *end() const { return begin + size; }
  bool has(uint64_t bits) const { return (type & bits) != 0; }

  char *base = nullptr, *begin = nullptr;
  int64_t size = 0;
  uint64_t type = 0;
  const char *name = nullptr;
};

/// Entries that overlap are one block on the device, whose count changes once for the construct
/// (OpenMP 5.2, 5.8.3). Left to itself, libomptarget counts each of them, and so loses the result
/// of `map(to: p[:n]) map(from: q[:n])` when p and q are equal.
struct MapGroup {
  MapEntry block;
  std::vector<MapEntry> members;
};

struct MapList {
  explicit MapList(const OffloadArrays &arrays);

  std::vector<MapGroup> groups() const;

  /// In the order written. Literals and private copies need no mapping, and are left out.
  std::vector<MapEntry> entries, attachments;
};

/// Whether libomptarget can take the arrays as they are: no mappers and no overlaps.
bool isSimple(const OffloadArrays &arrays);

/// Entries in libomptarget's form again.
class ArrayBuilder {
public:
  void reserve(size_t count);
  void add(const MapEntry &entry);
  OffloadArrays arrays();

private:
  std::vector<void *> bases, begins;
  std::vector<int64_t> sizes;
  std::vector<uint64_t> types;
  std::vector<const char *> names;
};

MapEntry entryOf(const OffloadArrays &arrays, uint32_t index);

} // namespace ompc
