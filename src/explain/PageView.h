// An explanation as one HTML page that needs nothing else, beside the source and the code.
#pragma once

#include "explain/Explanation.h"
#include "explain/Listing.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace ompc::explain {

/// `readPart` gives the text of a file of explain/page.
std::string asPage(const Explanation &explanation, llvm::ArrayRef<Listing> listings,
                   const SourceManager &sources,
                   llvm::function_ref<std::string(llvm::StringRef name)> readPart);

} // namespace ompc::explain
