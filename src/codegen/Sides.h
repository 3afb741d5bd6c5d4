// Joins what openmp/ lowers alike for both sides with what host/ and offload/ lower for each.
#pragma once

#include "codegen/openmp/OpenMPEmitter.h"

namespace ompc {

std::unique_ptr<OpenMPEmitter> makeOpenMPEmitter(llvm::Module &module, const Plans &plans,
                                                 const Target &target,
                                                 const CodegenOptions &options);

} // namespace ompc
