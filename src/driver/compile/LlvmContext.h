// An LLVM context that collects what LLVM has to say, and passes it on in ompc's own form.
#pragma once

#include "driver/options/Options.h"

#include <llvm/IR/LLVMContext.h>

namespace ompc {

/// Messages wait until `report`, so a context can work on another thread.
class LlvmContext : public llvm::LLVMContext {
public:
  explicit LlvmContext(const RemarkOptions &remarks);

  /// Prints the remarks and problems so far. Throws Reported if the diagnostics have an error.
  void report(Diagnostics &diagnostics);

private:
  class Listener;
  Listener *listener;
};

} // namespace ompc
