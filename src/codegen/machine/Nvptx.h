// What LLVM's NVPTX back end gets wrong or cannot write, mended in the IR that it is given.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

/// clang drops the device's scope from the runtime's atomics, and leaves the whole system's. Those
/// that do speak to the host are volatile.
void restoreDeviceScope(llvm::Function &runtimeFunction);

/// After optimisation: makes the orders of atomics into fences, gives variables names that PTX
/// allows, and leaves initial values that refer to each other to the host runtime.
void prepareForPtx(llvm::Module &module, const Target &target);

} // namespace ompc
