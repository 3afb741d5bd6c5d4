// What the linker and the optimiser are told about a symbol: its linkage and its attributes.
#pragma once

#include "codegen/c/Abi.h"

namespace ompc {

void setLinkage(const ModuleEmitter &module, llvm::GlobalValue &global, const SymbolDecl &decl,
                bool isDefinition);

/// What follows from the function's declarations.
void addDeclaredAttributes(const ModuleEmitter &module, llvm::Function &function,
                           const FunctionDecl &decl, const Signature &signature);

/// What every function with a body needs on this target.
void addTargetAttributes(const ModuleEmitter &module, llvm::Function &function);

} // namespace ompc
