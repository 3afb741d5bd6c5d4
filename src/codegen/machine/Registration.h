// Makes the host module that carries a program's device images and registers them at start-up.
#pragma once

#include "codegen/entries/Entries.h"
#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

/// What becomes an abi::Image.
struct DeviceImage {
  Target target;
  std::string bytes;
};

/// `toolStart` is the entry of the runtime that starts the checker or the profiler, or is None.
std::unique_ptr<llvm::Module> emitRegistration(llvm::LLVMContext &context,
                                               llvm::ArrayRef<DeviceImage> images, Entry toolStart,
                                               bool isLibrary);

} // namespace ompc
