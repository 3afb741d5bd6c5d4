// Optimises a module and turns it into machine code.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

/// The machine that a module's code ends up on: the host's processor, for `vgpu` and `cpu`.
class Backend {
public:
  enum class Output { Assembly, Object };

  Backend(const Target &target, const CodegenOptions &options);
  ~Backend();

  /// LLVM's standard pipeline for the -O level.
  void optimize(llvm::Module &module) const;
  /// NVIDIA has only assembly, which is PTX.
  std::string compile(llvm::Module &module, Output output) const;

private:
  struct Machine;
  std::unique_ptr<Machine> machine;
};

/// A few passes by themselves, for no particular processor, written as for `opt -passes=`.
template <class Unit> void runPasses(Unit &moduleOrFunction, llvm::StringRef pipeline);

/// Debian's LLVM has no assertions, so a broken module would be miscompiled in silence.
void verify(const llvm::Module &module);

/// For what LLVM takes from its command line only. It holds for the whole process.
void setLlvmOption(llvm::StringRef name, llvm::StringRef value);

} // namespace ompc
