// Turns constant initializers into LLVM constants. The result has the bytes of the object, but
// not always the LLVM type of it: a union, a bit-field or a long run of zeros needs another.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

llvm::Constant *foldStaticInitializer(ModuleEmitter &module, const VarDecl &variable);

/// Null unless the value is the same wherever the code runs. The address of a static variable is
/// not, since an OpenMP region may use a copy in its place.
llvm::Constant *foldLocalInitializer(ModuleEmitter &module, QualType type, const Expr &initializer);

} // namespace ompc
