// The two functions that a `target` region becomes: a kernel, and a fallback for the host.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

struct HostKernel {
  llvm::Function *fallback;
  /// The address by which the host runtime knows the kernel.
  llvm::Constant *identifier;
};

HostKernel emitHostKernel(const Region &region);

/// `target` is the region's plan for the device.
void emitKernel(OpenMPEmitter &openmp, const RegionPlan &target);

} // namespace ompc
