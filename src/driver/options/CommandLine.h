// Turns the words of the command line into Options.
#pragma once

#include "driver/options/Options.h"

namespace ompc {

/// Reports what is wrong with the words, and then throws Reported.
Options parseCommandLine(llvm::ArrayRef<const char *> words, Diagnostics &diagnostics);

std::string commandLineHelp(Diagnostics &diagnostics);

} // namespace ompc
