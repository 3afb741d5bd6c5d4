// Turns GPU code into a library for the host's processor, to be run by runtime/vgpu.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

void retargetToHost(llvm::Module &module, const Target &target, const CodegenOptions &options);

/// After optimisation, turns the questions about a thread's position into loads.
void loadPositions(llvm::Module &module);

} // namespace ompc
