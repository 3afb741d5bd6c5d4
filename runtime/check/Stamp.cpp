// Numbers the sites as they are first reached.
#include "check/Stamp.h"

#include "check/Lock.h"

#include <vector>

namespace ompc::check {
namespace {

struct Sites {
  std::vector<const abi::Site *> numbered = {nullptr};
};

} // namespace

uint64_t Stamp::signatureOf(abi::Site &site) {
  if (site.memo.signature)
    return site.memo.signature;
  auto &sites = the<Sites>().numbered;
  uint64_t number = 0; // past the limit, a race is still found, but its other place is not named
  if (sites.size() < 1 << (ThreadShift - SiteShift)) {
    number = sites.size();
    sites.push_back(&site);
  }
  return site.memo.signature = number << SiteShift | (site.kind & abi::Writes ? WritesBit : 0) |
                               (site.kind & abi::Atomically ? AtomicBit : 0);
}

const abi::Site *Stamp::site() const {
  return the<Sites>().numbered[bits % (1 << ThreadShift) >> SiteShift];
}

} // namespace ompc::check
