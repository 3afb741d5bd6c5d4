// The functions and variables that a device has for good, and the entries that pair them with the
// host's.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// The pointer through which device code reaches a `link` variable. The host has one too, and
/// mapping the variable attaches it.
llvm::Constant *linkPointer(OpenMPEmitter &openmp, const VarDecl &variable);
llvm::Value *loadLinkedAddress(OpenMPEmitter &openmp, const VarDecl &variable);

void emitDeviceSymbols(OpenMPEmitter &openmp);
void emitHostEntries(OpenMPEmitter &openmp);

} // namespace ompc
