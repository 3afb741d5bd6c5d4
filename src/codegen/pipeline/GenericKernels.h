// Has OpenMPOpt improve a module's generic kernels: it turns them into SPMD kernels with guards or
// gives them state machines of their own, and moves their shared locals to better places.
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// The runtime is not linked yet. OpenMPOpt knows its entries by name, and `runtime` says which
/// other functions are ours.
void optimizeGenericKernels(llvm::Module &module, const llvm::Module &runtime, bool allowsSpmd);

} // namespace ompc
