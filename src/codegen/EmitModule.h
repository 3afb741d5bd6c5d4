// The entry to code generation: one translation unit in, one module for one target out.
#pragma once

#include "codegen/machine/Target.h"

#include <llvm/IR/Module.h>

namespace ompc {

class Diagnostics;
struct PlanOptions;
struct TranslationUnit;

PlanOptions planOptionsFor(const Target &device, const CodegenOptions &options);

struct EmittedModule {
  /// Verified and not optimised. Null after an error.
  std::unique_ptr<llvm::Module> module;
  /// The file has device constructs or calls device routines, so it needs device modules too.
  bool usesDevices = false;
};

/// Plans the unit's OpenMP regions for the target, and lowers it.
EmittedModule emitModule(llvm::LLVMContext &context, const TranslationUnit &unit,
                         const Target &target, const CodegenOptions &options,
                         Diagnostics &diagnostics);

} // namespace ompc
