// Makes the host module that carries a program's device images and registers them at start-up.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

/// What becomes an abi::Image.
struct DeviceImage {
  Target target;
  std::string bytes;
  bool hasDynamicStack;
};

std::unique_ptr<llvm::Module> emitRegistration(llvm::LLVMContext &context,
                                               llvm::ArrayRef<DeviceImage> images, bool isChecked,
                                               bool isLibrary);

} // namespace ompc
