// Keeps NVIDIA's atomic instructions away from a thread's stack, where PTX does not allow them.
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// After optimisation, when most addresses can be followed to their objects.
void lowerStackAtomics(llvm::Module &module);

} // namespace ompc
