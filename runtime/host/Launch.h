// Runs a target region on a device: maps its data, shapes the launch, and unmaps.
#pragma once

#include "host/Events.h"

namespace ompc {

/// Returns false, having done nothing, if the region has no code for the device.
bool launch(const Construct &construct, const void *region, const abi::KernelArguments &arguments);

} // namespace ompc
