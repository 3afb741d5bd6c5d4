// Takes back the globalization that the whole program shows to be needless.
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// The front end puts a function's locals in team memory if the function might be serial code of a
/// generic kernel. Where no such kernel's serial code reaches it, they return to the stack.
void returnLocalsToStack(llvm::Module &module);

} // namespace ompc
