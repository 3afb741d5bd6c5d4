// Finds room for the variables that do not live on a thread's stack.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// For a variable of `openmp.region`, until the scope ends. Null if the stack will do.
llvm::Value *allocateOffStack(OpenMPEmitter &openmp, FunctionEmitter &function,
                              const VarDecl &variable);

/// For the private copy of a part of a variable.
llvm::Value *allocatePart(const Region &region, const VarDecl &variable, llvm::Value *bytes);

/// A device global of which each team has its own.
llvm::Constant *teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable);

} // namespace ompc
