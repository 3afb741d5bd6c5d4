// The copies of one directive. They are made at its end, so that small ones can travel together,
// and large ones need not hold the device's mutex.
#pragma once

#include "host/Transfers.h"

namespace ompc {

/// Its user holds the device's mutex.
class Shipment {
public:
  /// Waits until no other directive is copying a mapping that the list names.
  Shipment(Device &device, const MapList &list);

  void add(const Piece &piece, Direction direction);
  /// The directive ends this mapping once the copies are made.
  void willEnd(Mapping &mapping) { ended.push_back(&mapping); }
  /// Makes the copies. Other threads may use the device meanwhile.
  void send();

private:
  void sendAll();
  void sendUnlocked();
  void setInTransit(bool isInTransit);

  Device &device;
  /// By Direction.
  std::vector<Piece> pieces[2];
  std::vector<Mapping *> ended;
  size_t bytes = 0;
};

} // namespace ompc
