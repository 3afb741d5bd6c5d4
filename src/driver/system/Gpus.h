// Finds the GPU in this machine, and the makers' tools and libraries.
#pragma once

#include "codegen/machine/Target.h"

namespace ompc {

/// Where the user has said that the makers' toolkits are. Each may be empty.
struct Toolkits {
  std::string cudaFolder, rocmFolder;
};

/// The first GPU's name for --offload-arch, if its driver is running.
std::optional<std::string> findNvidiaGpu();
std::optional<std::string> findAmdGpu();

/// The GPU in this machine, else `cpu`.
Target nativeDevice();

std::optional<std::string> findPtxas(const Toolkits &toolkits);

/// The bitcode of libdevice or of ROCm's device libraries. Empty if they are not installed.
std::vector<std::string> findMathLibraries(const Target &device, const Toolkits &toolkits);

} // namespace ompc
