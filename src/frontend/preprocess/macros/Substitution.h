// Builds a macro's replacement from its body and its arguments (C11 6.10.3.1 to 6.10.3.3).
#pragma once

#include "frontend/preprocess/macros/MacroExpander.h"

namespace ompc {

std::vector<Token> substitute(const MacroCall &call, MacroExpander &expander);

/// The tokens' spellings, with one space where there was any.
std::string spell(llvm::ArrayRef<Token> tokens);
/// A string literal whose value is `text`.
std::string quoted(llvm::StringRef text);

} // namespace ompc
