// Sorts the words of a `#pragma omp` line into the tokens of grammar/OpenMP.g4.
#pragma once

#include "frontend/parse/TokenBuffer.h"

namespace ompc {

/// `following` is the first token of the next line.
std::vector<ParserToken> sortDirectiveWords(llvm::ArrayRef<Token> line, const Token &following,
                                            const TypedefScopes &typedefs);

} // namespace ompc
