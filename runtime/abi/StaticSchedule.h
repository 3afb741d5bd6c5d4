// The static schedule, by which devices deal iterations to teams and threads, and the host to
// teams.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// Narrows the inclusive range to the first chunk of thread or team `me`; the next is a stride
/// further on. A chunk of 0 asks for one block each, with sizes that differ by at most one.
[[gnu::always_inline]] inline void dealStatically(uint64_t me, uint64_t parts, uint64_t chunk,
                                                  uint64_t &first, uint64_t &last,
                                                  uint64_t &stride) {
  const uint64_t count = last - first + 1;
  if (chunk == 0) {
    const uint64_t each = count / parts, extra = count % parts;
    first += me * each + (me < extra ? me : extra);
    last = first + each + (me < extra) - 1;
    stride = count;
    return;
  }
  if (chunk > 1)
    chunk = chunk < count ? chunk : count; // so that the products below cannot overflow
  first += me * chunk;
  last = first + chunk - 1;
  stride = parts * chunk;
}

} // namespace ompc::abi
