// Closes the gaps in the guards that OpenMPOpt puts round the writes of a kernel's serial code.
#pragma once

#include <llvm/IR/Function.h>

namespace ompc {

/// Before OpenMPOpt. It guards stores, but not memcpy and memset, so each of those gets a store
/// beside it that shows afterwards whether a guard was due.
void markBlockWrites(llvm::Function &kernel);

/// After OpenMPOpt.
void mendGuards(llvm::Function &kernel);

} // namespace ompc
