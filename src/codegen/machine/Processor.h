// The hardware that a target's code runs on, in LLVM's words.
#pragma once

#include "codegen/machine/Target.h"

namespace ompc {

struct Processor {
  /// For `vgpu` and `cpu`, the host's.
  static Processor of(const Target &target, const CodegenOptions &options);

  llvm::Triple triple;
  std::string name, features;
};

} // namespace ompc
