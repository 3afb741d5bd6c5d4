// What device code does with its threads' stacks, as far as the whole program shows.
#pragma once

#include <llvm/IR/Module.h>

namespace ompc {

/// Whether some function can call itself, or takes stack of a size that is not fixed.
bool hasDynamicStack(llvm::Module &module);

/// A GPU's thread cannot reach another's stack. The plan keeps variables off the main thread's, and
/// this does the same for what has no name: temporaries, variadic arguments and `alloca`.
void moveSharedTemporaries(llvm::Module &module);

} // namespace ompc
