// Makes the host module that carries a program's device images and registers them at start-up.
#pragma once

#include "codegen/target/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

/// A cubin, an AMD code object, or a shared library for `vgpu` and `cpu`.
struct DeviceImage {
  Target target;
  std::string bytes;
};

/// At most one of the images is for `vgpu` or `cpu`.
std::unique_ptr<llvm::Module> emitRegistration(llvm::LLVMContext &context,
                                               llvm::ArrayRef<DeviceImage> images);

} // namespace ompc
