// Gives host data its storage on a device, and copies between the two.
#pragma once

#include "host/Device.h"
#include "host/MapList.h"

namespace ompc {

/// Room for a copy of `entry`, which is returned. It is aligned as the host's data is, and lies as
/// it would if the whole array had been allocated. The virtual GPU's is not yet poisoned.
char *allocateCopy(Device &device, const MapEntry &entry, Storage &storage);

/// Bytes of a mapping that are to be copied. An attached pointer keeps its value on both sides
/// (OpenMP 5.2, 5.8.3).
struct Piece {
  char *onDevice() const { return mapping->translate(host); }
  /// Fills `buffer` with what the device is to get.
  void pack(char *buffer) const;
  /// Takes what has come from the device, and says whether it differs. Writes nothing if it does
  /// not, for the host's data may be read-only.
  bool unpack(char *buffer) const;
  /// Copies it by itself.
  void copy(Device &device, Direction direction) const;

  Mapping *mapping;
  char *host;
  size_t bytes;
};

/// A list item as it was written, in quotes.
std::string nameOf(const char *entryName);

} // namespace ompc
