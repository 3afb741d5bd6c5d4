// Gives host data its storage on a device, and copies between the two.
#include "host/Transfers.h"

#include "support/Format.h"
#include "support/Report.h"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace ompc {
namespace {

/// A copy that needs looking at goes through a buffer, in pieces that grow to this size.
constexpr size_t FirstPiece = 4 << 10, LargestPiece = 4 << 20;

auto attachedIn(const Mapping &mapping, char *host, size_t bytes) {
  return std::ranges::subrange(mapping.attached.lower_bound(host - sizeof(void *) + 1),
                               mapping.attached.lower_bound(host + bytes));
}

/// Writes a pointer that belongs at `place` into the piece for `host`, as far as it lies in it.
void patch(std::string &piece, const char *host, const char *place, const void *value) {
  for (size_t i = 0; i < sizeof(void *); ++i)
    if (const size_t offset = place + i - host; offset < piece.size())
      piece[offset] = static_cast<const char *>(value)[i];
}

} // namespace

std::string nameOf(const char *entryName) { return format("'{}'", Place::ofEntry(entryName).name); }

char *allocateCopy(Device &device, const MapEntry &entry, Storage &storage) {
  constexpr uintptr_t LargestAlignment = 64 << 10;
  const uintptr_t base = uintptr_t(entry.base) & -16;
  const uintptr_t alignment = std::clamp(base & -base, Backend::Alignment, LargestAlignment);
  const uintptr_t offset = (uintptr_t(entry.begin) - base) % alignment;
  storage.bytes = alignment - Backend::Alignment + offset + entry.size;
  storage.memory = device.backend->allocate(storage.bytes);
  if (!storage.memory)
    throw Failure{format("device {} has no room for the {} bytes of {}", device.number, entry.size,
                         nameOf(entry.name))};
  return storage.memory + -uintptr_t(storage.memory) % alignment + offset;
}

void copyToDevice(Device &device, const Mapping &mapping, char *host, size_t bytes) {
  std::string piece;
  for (; !attachedIn(mapping, host, bytes).empty() && bytes > 0;
       host += piece.size(), bytes -= piece.size()) {
    piece.assign(host, std::min(bytes, LargestPiece));
    for (const auto &[place, value] : attachedIn(mapping, host, piece.size()))
      patch(piece, host, place, &value);
    device.backend->copy(mapping.translate(host), piece.data(), piece.size(), Direction::ToDevice);
  }
  if (bytes > 0)
    device.backend->copy(mapping.translate(host), host, bytes, Direction::ToDevice);
}

void copyFromDevice(Device &device, const Mapping &mapping, char *host, size_t bytes) {
  // A hosted device's memory can be compared where it is.
  if (device.kind != Device::Kind::Gpu && attachedIn(mapping, host, bytes).empty()) {
    if (std::memcmp(host, mapping.translate(host), bytes) != 0)
      std::memcpy(host, mapping.translate(host), bytes);
    return;
  }
  // Once the data has changed, it cannot be constant, and the rest need not be compared.
  std::string piece;
  for (bool hasChanged = false; bytes > 0; host += piece.size(), bytes -= piece.size()) {
    if (hasChanged && attachedIn(mapping, host, bytes).empty())
      return device.backend->copy(host, mapping.translate(host), bytes, Direction::FromDevice);
    piece.resize(std::min(bytes, std::clamp(8 * piece.size(), FirstPiece, LargestPiece)));
    device.backend->copy(piece.data(), mapping.translate(host), piece.size(),
                         Direction::FromDevice);
    for (const auto &[place, value] : attachedIn(mapping, host, piece.size()))
      patch(piece, host, place, place);
    if (std::memcmp(host, piece.data(), piece.size()) != 0) {
      std::memcpy(host, piece.data(), piece.size());
      hasChanged = true;
    }
  }
}

} // namespace ompc
