// Turns the addresses of a warp's lanes into the simulator's memory, or stops at the wrong one.
#pragma once

#include "simulator/machine/Warp.h"

namespace ompc::simulator {

/// The generic address of offset 0 in a lane's `space`.
Address startOf(Space space, const Warp &warp, unsigned lane);

/// The place of `bytes` at a generic address.
std::byte *reach(Warp &warp, unsigned lane, Address address, unsigned bytes, Use use);

using Places = std::array<std::byte *, warpSize>;

/// The place of each lane's access by `instruction`, whose first input is the address.
void reach(Warp &warp, const Instruction &instruction, Mask lanes, Use use, Places &places);

} // namespace ompc::simulator
