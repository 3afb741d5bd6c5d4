// The words of the reports about accesses: what happened, what led to it, and what would mend it.
#pragma once

#include "check/Ordering.h"
#include "check/Report.h"

namespace ompc::check {

struct Access {
  bool has(uint64_t kind) const { return site.kind & kind; }
  /// The same, for the part of it at an address.
  Access at(char *address) const { return {site, {address, range.size}, base, team}; }

  abi::Site &site;
  Range range;
  const char *base;
  /// Null on the host.
  const TeamOrder *team = nullptr;
};

// On the device.
/// `freed` is what the device had at that address, if anything.
void reportUnmapped(const Access &access, const abi::Ident *kernel, const Origin *freed);
void reportOutOfBounds(const Access &access, const Block &block);
void reportUnwritten(const Access &access, const Block &block);
void reportStaleOnDevice(const Access &access, Block &block, uint64_t granule);
void reportRace(const Access &access, Stamp other);

// On the host.
void reportDevicePointer(const Access &access, const Block &block);
void reportGarbage(const Access &access, const Block &block);
void reportStaleOnHost(const Access &access, Block &block, uint64_t granule);
void reportRace(const Access &access, const Transfer &transfer, Stamp write);

/// Adds the directive or call that made the block, and says `more` of it.
void noteOrigin(Report &report, const Origin &origin, const std::string &more = "");
/// The list item as it was written, such as "a[0:n]".
std::string itemOf(const Origin &origin);

} // namespace ompc::check
