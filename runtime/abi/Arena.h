// One piece of an AMD GPU's heap. The host allocates it, and the device runtime hands it out.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// This head is followed by a map with a bit for each unit, which is set while the unit is in use,
/// and then by the units.
struct Arena {
  static constexpr uint64_t UnitBytes = 64, UnitsPerWord = 64;

  /// The host adds another when a launch needs more room.
  Arena *next;
  /// A multiple of UnitsPerWord.
  uint64_t units;
  uint64_t unitsInUse, padding;

  uint64_t *map() { return reinterpret_cast<uint64_t *>(this + 1); }
  /// The bytes before the first unit, which is aligned for any type.
  uint64_t headBytes() const { return sizeof *this + (units / 8 + 15) / 16 * 16; }
};

} // namespace ompc::abi
