// The macros that are defined before the first line of a file, written as directives.
#pragma once

#include "frontend/preprocess/PreprocessorOptions.h"

#include <llvm/ADT/StringRef.h>

namespace ompc {

/// Those of the standard (C11 6.10.8), of x86-64 Linux and of the options.
std::string predefinedMacros(const PreprocessorOptions &options, llvm::StringRef mainFile);

/// The #define or #undef that a -D or -U stands for.
std::string directiveFor(const MacroOption &option);

} // namespace ompc
