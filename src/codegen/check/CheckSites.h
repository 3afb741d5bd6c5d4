// The constants from which the offload checker words its reports: places, names and array shapes.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

/// An abi::SourcePlace.
llvm::Constant *sourcePlace(ModuleEmitter &module, SourceRange range);

/// The address of a new abi::Site, for an object that is accessed. `kind` is of abi::AccessKind.
llvm::Constant *objectSite(ModuleEmitter &module, const Expr &object, uint64_t kind,
                           llvm::Constant *terms = nullptr);
/// The same for what a pointer points to.
llvm::Constant *pointeeSite(ModuleEmitter &module, const Expr &pointer, uint64_t kind);
llvm::Constant *namedSite(ModuleEmitter &module, SourceRange range, llvm::StringRef name,
                          uint64_t kind = 0);

} // namespace ompc
