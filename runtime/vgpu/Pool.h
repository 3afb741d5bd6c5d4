// The host threads that lend their cores to the virtual GPU.
#pragma once

#include <cstdint>

namespace ompc::vgpu {

class Launch;

/// Runs the launch on up to `hosts` threads. The caller is the first and starts at once, so a short
/// kernel may be over before any help arrives. If the pool is busy, the caller does it all.
void runOnPool(Launch &launch, uint32_t hosts);

} // namespace ompc::vgpu
