// Shares the iterations of a loop among threads or teams.
#pragma once

#include "codegen/openmp/loops/Loops.h"

namespace ompc {

/// The loop of a flat kernel, dealt straight to all threads of the grid.
void emitGridLoop(const Region &region);

} // namespace ompc
