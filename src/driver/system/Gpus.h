// Finds the GPU in this machine, and the makers' tools and libraries.
#pragma once

#include "driver/options/Options.h"

namespace ompc {

/// The first GPU's name for --offload-arch, if its driver is running.
std::optional<std::string> findNvidiaGpu();
std::optional<std::string> findAmdGpu();

/// The GPU in this machine, else `cpu`.
Target nativeDevice();

std::optional<std::string> findPtxas(const Options &options);

/// The bitcode of libdevice or of ROCm's device libraries. Empty if they are not installed.
std::vector<std::string> findMathLibraries(const Target &device, const Options &options);

} // namespace ompc
