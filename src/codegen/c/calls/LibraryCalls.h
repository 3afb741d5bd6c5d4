// What the compiler knows about the C library: the functions that are better as inline code, and
// those that only compute.
#pragma once

#include "codegen/c/calls/Calls.h"

namespace ompc {

/// Inline code for the call, or null if it must be made.
RValue expandLibraryCall(FunctionEmitter &function, const FunctionDecl &callee, QualType result,
                         llvm::ArrayRef<Argument> arguments);

/// A function of math.h or complex.h that touches no memory but errno.
bool isMathFunction(const ModuleEmitter &module, const FunctionDecl &decl);
bool mathSetsErrno(const ModuleEmitter &module);

} // namespace ompc
