// Takes back the globalization that the whole program shows to be needless.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace ompc {

/// The functions that the main thread of a generic kernel may run.
llvm::SetVector<llvm::Function *> serialFunctions(llvm::Module &module);

/// The front end puts a function's locals in team memory if the function might be serial code of a
/// generic kernel. Where no such kernel's serial code reaches it, they return to the stack.
void returnLocalsToStack(llvm::Module &module);

} // namespace ompc
