// Watches the device pipeline, to learn what became of each kernel.
#pragma once

#include "abi/Kernel.h"
#include "explain/Explanation.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>

namespace llvm {
class Module;
}

namespace ompc::explain {

struct KernelOutcome {
  /// The configuration in its environment, before and after the pipeline.
  abi::Configuration generated{}, optimized{};
  /// Empty if it is lean, or flat.
  std::string obstacleToLean;
  /// What OpenMPOpt said of it and of the functions that it calls.
  std::vector<Paragraph> remarks;
};

/// By the kernel's symbol. The remarks' file names live as long as the module's context.
using KernelOutcomes = llvm::StringMap<KernelOutcome>;

KernelOutcomes observeKernels(llvm::Module &module, llvm::function_ref<void()> runPipeline);

} // namespace ompc::explain
