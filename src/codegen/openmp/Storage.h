// Gives a copy of a variable its storage, in the home that the plan has chosen.
#pragma once

#include "codegen/openmp/Region.h"

namespace ompc {

/// It lasts until the scope ends. Only a section needs its `bytes`. Null if it is a plain local.
llvm::Value *allocateCopy(OpenMPEmitter &openmp, FunctionEmitter &function, const Copy &copy,
                          llvm::Value *bytes = nullptr);
/// How much of a copy whose home is StackOrHeap is on the stack: all of it, or nothing.
llvm::Value *bytesOnStack(llvm::IRBuilder<> &builder, llvm::Value *bytes);

} // namespace ompc
