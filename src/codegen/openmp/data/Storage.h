// Finds room for the variables that do not live on a thread's stack.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// For a variable of `openmp.region`, until the scope ends. Null if the stack will do.
llvm::Value *allocateOffStack(OpenMPEmitter &openmp, FunctionEmitter &function,
                              const VarDecl &variable);

/// A jump may skip a declaration, and a compound literal may not be evaluated. Such locals get
/// their team memory at the start of the function or region, so that it can always be freed.
void allocateSkippable(OpenMPEmitter &openmp, FunctionEmitter &function, const Stmt &body);

/// For the private copy of a part of a variable.
llvm::Value *allocatePart(const Region &region, const VarDecl &variable, llvm::Value *bytes);

/// A device global of which each team has its own.
llvm::Constant *teamSharedStorage(OpenMPEmitter &openmp, const VarDecl &variable);

} // namespace ompc
