// Finds the symbols that device code uses and that no device has. That is known only at the link,
// so each declaration carries the place of its first use there.
#pragma once

#include "codegen/machine/Target.h"
#include "frontend/ast/Decl.h"

#include <llvm/IR/Module.h>

namespace ompc {

class Diagnostics;
class SourceManager;

void recordUse(llvm::GlobalObject &declaration, const SymbolDecl &decl, SourceRange use,
               const SourceManager &sources);

/// Reports what neither `runtime` nor the C library's list supplies.
void checkUndefined(const llvm::Module &module, const llvm::Module &runtime, const Target &target,
                    bool hasMathLibrary, Diagnostics &diagnostics);

/// The device's C library has it, or its runtime; so it starts no parallel region.
bool isLibraryFunction(llvm::StringRef name, const llvm::Module &runtime);

} // namespace ompc
