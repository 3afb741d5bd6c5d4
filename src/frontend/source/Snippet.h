// Draws a source line with a range marked under it.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace ompc {

/// Two rows that line up on a terminal, whatever tabs, wide characters and odd bytes there are.
struct Snippet {
  std::string text, marks;
};

/// Marks the bytes from `begin` up to `end`. A long line is cropped around `begin`.
Snippet drawSnippet(llvm::StringRef line, size_t begin, size_t end);

/// The text, with what a terminal cannot show written as <E9> or <U+001B>.
std::string printable(llvm::StringRef text);

} // namespace ompc
