// The rule for make that -M and -MD ask for: an object depends on its source and its headers.
#pragma once

#include "driver/options/Options.h"

namespace ompc {

struct Dependency;

std::string quoteForMake(llvm::StringRef path);

/// `object` is the target unless the options name others.
std::string makeRule(const DependencyOptions &options, llvm::StringRef object,
                     llvm::StringRef source, llvm::ArrayRef<Dependency> headers);

} // namespace ompc
