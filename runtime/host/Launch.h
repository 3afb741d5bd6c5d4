// Runs a target region on a device: maps its data, shapes the launch, and unmaps.
#pragma once

#include "host/Events.h"

namespace ompc {

void launch(const Construct &construct, void *region, const KernelArguments &arguments);

} // namespace ompc
