// Gives host data its storage on a device, and copies between the two.
#pragma once

#include "host/Device.h"
#include "host/MapList.h"

namespace ompc {

/// Room for a copy of `entry`, which is returned. It is aligned as the host's data is, and lies as
/// it would if the whole array had been allocated. The virtual GPU's is not yet poisoned.
char *allocateCopy(Device &device, const MapEntry &entry, Storage &storage);

// An attached pointer keeps its value on both sides (OpenMP 5.2, 5.8.3).
void copyToDevice(Device &device, const Mapping &mapping, char *host, size_t bytes);
/// Writes nothing where nothing has changed, for the host's data may be read-only.
void copyFromDevice(Device &device, const Mapping &mapping, char *host, size_t bytes);

/// A list item as it was written, in quotes.
std::string nameOf(const char *entryName);

} // namespace ompc
