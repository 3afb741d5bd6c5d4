// Takes a program's device code from the front end's IR to IR that is ready for the back end.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

class Diagnostics;

struct DevicePipeline {
  enum class Goal {
    Program,    // all files are joined: an undefined symbol is an error, and the result can run
    OneFile,    // the same, but other files may define what is missing
    OneFileAsIr // one file as a GPU would get it, also for `vgpu` and `cpu`
  };

  /// In their order, by the names that -fompc-print-after takes.
  static constexpr llvm::StringRef Steps[] = {
      "lowering", "team-memory", "serial-code", "openmp-opt", "guards",
      "runtime",  "lean",        "barriers",    "retarget",   "llvm"};

  /// Runs OpenMPOpt, links the device runtime and the maths library, and optimises. Remarks go to
  /// the context's diagnostic handler.
  void run(llvm::Module &module, Goal goal) const;

  const Target &target;
  const CodegenOptions &options;
  Diagnostics &diagnostics;
  /// The folder with the device runtime's bitcode.
  std::string resources;
  /// libdevice or ROCm's device libraries, as far as they were found.
  std::vector<std::string> mathLibraries;
};

} // namespace ompc
