// Turns GPU code into a library for the host's processor, to be run by runtime/vgpu.
#pragma once

#include "codegen/target/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

void retargetToHost(llvm::Module &module, const Target &target, const CodegenOptions &options);

} // namespace ompc
