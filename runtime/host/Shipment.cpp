// A GPU's driver takes microseconds for each copy, however small. So small pieces are packed into
// one buffer. Whole mappings that lie side by side then make one copy, and so do the rows of a
// section.
#include "host/Shipment.h"

#include "host/Events.h"

#include <algorithm>
#include <utility>

namespace ompc {
namespace {

constexpr size_t LargestPacked = 64 << 10, LargestBuffer = 4 << 20;
/// A copy of this size takes long enough for other threads to notice.
constexpr size_t Long = 256 << 10;

/// Small pieces in the order of their addresses on the device, and the copies that carry them.
class Parcel {
public:
  void add(const Piece &piece);
  void send(Backend &backend, Direction direction);
  bool isFull() const { return bytes >= LargestBuffer; }

private:
  bool isNextDoor(const Piece &piece) const;
  bool isNextRow(const Piece &piece) const;

  /// Each with its place in the buffer.
  std::vector<std::pair<Piece, size_t>> pieces;
  std::vector<Rows> copies;
  size_t bytes = 0;
};

/// Between the two lies only their own padding.
bool Parcel::isNextDoor(const Piece &piece) const {
  const auto isWhole = [](const Piece &each) { return int64_t(each.bytes) == each.mapping->size; };
  const Piece &last = pieces.back().first;
  const Storage &storage = last.mapping->storage;
  return isWhole(last) && isWhole(piece) && storage.memory &&
         storage.memory + Backend::aligned(storage.bytes) == piece.mapping->storage.memory &&
         std::max(storage.bytes, piece.mapping->storage.bytes) <= 2 * LargestPacked;
}

bool Parcel::isNextRow(const Piece &piece) const {
  const Piece &last = pieces.back().first;
  const Rows &rows = copies.back();
  const size_t pitch = piece.onDevice() - last.onDevice();
  return piece.mapping == last.mapping && piece.bytes == rows.bytes && pitch >= rows.bytes &&
         (rows.count == 1 ? pitch <= INT32_MAX : pitch == rows.pitch);
}

void Parcel::add(const Piece &piece) {
  if (!pieces.empty() && isNextDoor(piece)) {
    Rows &rows = copies.back();
    const size_t more = piece.onDevice() + piece.bytes - (rows.device + rows.bytes);
    rows.bytes += more;
    bytes += more - piece.bytes;
  } else if (!pieces.empty() && isNextRow(piece)) {
    copies.back().pitch = piece.onDevice() - pieces.back().first.onDevice();
    ++copies.back().count;
  } else {
    copies.push_back({nullptr, piece.onDevice(), piece.bytes});
  }
  pieces.emplace_back(piece, bytes);
  bytes += piece.bytes;
}

void Parcel::send(Backend &backend, Direction direction) {
  if (pieces.empty())
    return;
  std::string buffer(bytes, 0);
  for (char *next = buffer.data(); Rows &rows : copies)
    rows.host = std::exchange(next, next + rows.count * rows.bytes);
  if (direction == Direction::ToDevice)
    for (const auto &[piece, place] : pieces)
      piece.pack(&buffer[place]);
  backend.copyRows(copies, direction);
  if (direction == Direction::FromDevice)
    for (const auto &[piece, place] : pieces)
      piece.unpack(&buffer[place]);
  *this = {};
}

} // namespace

Shipment::Shipment(Device &device, const MapList &list) : device(device) {
  const auto isInTransit = [](const Mapping *mapping) { return mapping && mapping->isInTransit; };
  const auto mustWait = [&](const MapEntry &entry) {
    return isInTransit(device.overlapping(entry.begin, entry.size)) ||
           (entry.has(abi::Attach) && isInTransit(device.mappingOf(entry.base)));
  };
  const auto leadsToTransit = [&](const char *pointer) {
    return isInTransit(device.mappingOf(pointer)) || isInTransit(device.mappingFrom(pointer));
  };
  while (device.transits > 0 && (std::ranges::any_of(list.entries, mustWait) ||
                                 std::ranges::any_of(list.attachments, mustWait) ||
                                 std::ranges::any_of(list.barePointers, leadsToTransit)))
    device.transitEnded.wait(device.mutex);
}

void Shipment::add(const Piece &piece, Direction direction) {
  // An observer expects each copy to be over when it hears of it.
  if (!hostObservers().empty() || (device.kind != Device::Kind::Gpu && piece.bytes < Long))
    return piece.copy(device, direction);
  pieces[int(direction)].push_back(piece);
  bytes += piece.bytes;
}

static void sendOneWay(Device &device, std::vector<Piece> &pieces, Direction direction) {
  std::ranges::sort(pieces, {},
                    [](const Piece &each) { return std::pair(each.onDevice(), -each.bytes); });
  Parcel parcel;
  for (const Piece *last = nullptr; const Piece &piece : pieces) {
    // An attached pointer may travel with the data that holds it.
    if (last && last->mapping == piece.mapping &&
        piece.host + piece.bytes <= last->host + last->bytes)
      continue;
    last = &piece;
    piece.bytes > LargestPacked ? piece.copy(device, direction) : parcel.add(piece);
    if (parcel.isFull())
      parcel.send(*device.backend, direction);
  }
  parcel.send(*device.backend, direction);
}

void Shipment::sendAll() {
  for (const Direction direction : {Direction::ToDevice, Direction::FromDevice})
    if (!pieces[int(direction)].empty())
      sendOneWay(device, pieces[int(direction)], direction);
}

void Shipment::setInTransit(bool isInTransit) {
  for (const std::vector<Piece> &some : pieces)
    for (const Piece &piece : some)
      piece.mapping->isInTransit = isInTransit;
  for (Mapping *mapping : ended)
    mapping->isInTransit = isInTransit;
  device.transits += isInTransit ? 1 : -1;
}

void Shipment::sendUnlocked() {
  setInTransit(true);
  device.mutex.unlock();
  const auto relock = [](Shipment *self) {
    self->device.mutex.lock();
    self->setInTransit(false);
    self->device.transitEnded.notify_all();
  };
  const std::unique_ptr<Shipment, decltype(relock)> evenOnFailure(this);
  sendAll();
}

void Shipment::send() {
  bytes < Long ? sendAll() : sendUnlocked();
  for (const Mapping *mapping : ended) {
    device.backend->release(mapping->storage.memory, mapping->storage.bytes);
    device.mappings.erase(mapping->host);
  }
}

} // namespace ompc
