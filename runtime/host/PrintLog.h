// An AMD GPU cannot print, so its printf writes to a log that the host reads.
#pragma once

#include "host/Device.h"

namespace ompc {

/// Does nothing if the device's kernels never print.
void flushPrintLog(const Device &device);

} // namespace ompc
