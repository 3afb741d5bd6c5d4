// The whole of a run of ompc, from the words of its command line to its exit status.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace ompc {

/// 0, or 1 for any refusal.
int runDriver(llvm::ArrayRef<const char *> words);

} // namespace ompc
