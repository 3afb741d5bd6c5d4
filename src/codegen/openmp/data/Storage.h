// Finds room for the variables that do not simply live on a thread's stack.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// For a variable of `openmp.region`, until the scope ends. Null if the stack will do.
llvm::Value *allocateOffStack(OpenMPEmitter &openmp, FunctionEmitter &function,
                              const VarDecl &variable);
/// The address of the host team's own copy of a `groupprivate` variable.
llvm::Value *groupCopyOnHost(OpenMPEmitter &openmp, const VarDecl &variable);
/// For the copy of an array, or of a part of one, in a reduction. A large one is on the heap.
llvm::Value *allocatePart(const Region &region, const VarDecl &variable, llvm::Value *bytes);
/// How much of such a copy is on the stack: all of it, or nothing.
llvm::Value *bytesOnStack(llvm::IRBuilder<> &builder, llvm::Value *bytes);
/// With what an `allocate` asks for.
uint64_t alignmentOf(const OpenMPEmitter &openmp, const VarDecl &variable);

} // namespace ompc
