// The virtual GPU shares the host's address space, and could read what a real one cannot.
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// Makes each access through a pointer ask first whether a GPU could reach its address.
void guardHostMemory(llvm::Module &module);

} // namespace ompc
