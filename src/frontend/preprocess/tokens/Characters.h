// The characters that are not C's own: which may be in a name, and what to say about the others.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"

#include <optional>

namespace ompc {

bool isAllowedInName(uint32_t codePoint);

/// A space other than ASCII's, or a character that does not show at all.
bool isUnusualSpace(uint32_t codePoint);
void reportUnusualSpace(uint32_t codePoint, SourceRange range, Diagnostics &diagnostics);

/// The ASCII character that a word processor or an input method replaced with this one, or 0.
char asciiLookalike(uint32_t codePoint);
/// What a byte that is not UTF-8 stands for, as far as quotes and dashes go.
uint32_t fromWindows1252(char byte);

/// Says why a token is no part of C. Returns what was probably meant, for the parser to go on with.
std::optional<Token> reportStray(const Token &stray, Diagnostics &diagnostics);

} // namespace ompc
