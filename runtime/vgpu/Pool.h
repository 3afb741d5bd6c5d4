// The host threads that lend their cores to the virtual GPU.
#pragma once

#include <cstdint>
#include <functional>

namespace ompc::vgpu {

/// Takes pieces of some work until none is left. It gets the number of its host thread.
using Work = std::function<void(uint32_t host)>;

/// Runs it on up to `hosts` threads. The caller is the first and starts at once, so a short kernel
/// may be over before any help arrives. If the pool is busy, the caller does it all.
void runOnPool(const Work &work, uint32_t hosts);

} // namespace ompc::vgpu
