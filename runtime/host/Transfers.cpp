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

auto attachedIn(const Piece &piece) {
  const auto &attached = piece.mapping->attached;
  return std::ranges::subrange(attached.lower_bound(piece.host - sizeof(void *) + 1),
                               attached.lower_bound(piece.host + piece.bytes));
}

/// Cuts at most so many bytes off the front.
Piece take(Piece &rest, size_t bytes) {
  const Piece front{rest.mapping, rest.host, std::min(bytes, rest.bytes)};
  rest = {rest.mapping, rest.host + front.bytes, rest.bytes - front.bytes};
  return front;
}

/// Writes a pointer that belongs at `place` into the piece's buffer, as far as it lies in it.
void patch(const Piece &piece, char *buffer, const char *place, const void *value) {
  for (size_t i = 0; i < sizeof(void *); ++i)
    if (const size_t offset = place + i - piece.host; offset < piece.bytes)
      buffer[offset] = static_cast<const char *>(value)[i];
}

void copyToDevice(Device &device, Piece rest) {
  std::string buffer;
  while (rest.bytes > 0 && !attachedIn(rest).empty()) {
    const Piece piece = take(rest, LargestPiece);
    buffer.resize(piece.bytes);
    piece.pack(buffer.data());
    device.backend->copy(piece.onDevice(), buffer.data(), piece.bytes, Direction::ToDevice);
  }
  if (rest.bytes > 0)
    device.backend->copy(rest.onDevice(), rest.host, rest.bytes, Direction::ToDevice);
}

void copyFromDevice(Device &device, Piece rest) {
  // Once the data has changed, it cannot be constant, and the rest need not be compared. A hosted
  // device's memory can be compared where it is.
  bool hasChanged = false;
  if (device.kind != Device::Kind::Gpu && attachedIn(rest).empty()) {
    if (std::memcmp(rest.host, rest.onDevice(), rest.bytes) == 0)
      return;
    hasChanged = true;
  }
  for (std::string buffer; rest.bytes > 0;) {
    if (hasChanged && attachedIn(rest).empty())
      return device.backend->copy(rest.host, rest.onDevice(), rest.bytes, Direction::FromDevice);
    const Piece piece = take(rest, std::clamp(8 * buffer.size(), FirstPiece, LargestPiece));
    buffer.resize(piece.bytes);
    device.backend->copy(buffer.data(), piece.onDevice(), piece.bytes, Direction::FromDevice);
    hasChanged |= piece.unpack(buffer.data());
  }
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

void Piece::pack(char *buffer) const {
  std::memcpy(buffer, host, bytes);
  for (const auto &[place, value] : attachedIn(*this))
    patch(*this, buffer, place, &value);
}

bool Piece::unpack(char *buffer) const {
  for (const auto &[place, value] : attachedIn(*this))
    patch(*this, buffer, place, place);
  const bool differs = std::memcmp(host, buffer, bytes) != 0;
  if (differs)
    std::memcpy(host, buffer, bytes);
  return differs;
}

void Piece::copy(Device &device, Direction direction) const {
  (direction == Direction::ToDevice ? copyToDevice : copyFromDevice)(device, *this);
}

} // namespace ompc
