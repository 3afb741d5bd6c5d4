// What the instructions that access memory have in common.
#pragma once

#include "simulator/isa/Decoder.h"
#include "simulator/machine/Access.h"

namespace ompc::simulator {

/// An instruction that accesses `bytes` at operand `index`, which is its first input.
Instruction accessAt(Decoder &decoder, size_t index, Space space, unsigned bytes);

/// Uses up the modifiers for order, scope and caching, and says whether the access is a strong one.
/// Every access is coherent here, and at least as ordered as a release or an acquire.
bool ordering(Decoder &decoder);

/// Visits the lanes in the order in which their writes take effect.
template <class Visit> void inWritingOrder(const Warp &warp, Mask lanes, Visit visit) {
  if (warp.laneFlip == 0)
    return forEachLane(lanes, visit);
  for (unsigned turn = 0; turn < warpSize; turn++)
    if (unsigned lane = turn ^ warp.laneFlip; lanes >> lane & 1)
      visit(lane);
}

} // namespace ompc::simulator
