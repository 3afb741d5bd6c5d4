// Keeps lines in step with the source, and tokens apart.
#include "frontend/preprocess/TextPrinter.h"

#include "frontend/preprocess/macros/Substitution.h"
#include "frontend/preprocess/tokens/Scanner.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

namespace ompc {

using enum TokenKind;

/// A longer gap is bridged with a marker.
constexpr unsigned MostBlankLines = 8;

void TextPrinter::announce(llvm::StringRef path, bool isSystemHeader) {
  if (!withLineMarkers || isInPragma)
    return;
  endLine();
  printMarker({path, 1}, isSystemHeader);
}

void TextPrinter::print(const Token &token) {
  if (token.is(PragmaEnd)) {
    isInPragma = false;
    return endLine();
  }
  if (isLineEmpty || (token.startsLine && !isInPragma))
    startLine(token.range.begin);
  else if (token.followsSpace || wouldMerge(token))
    out << ' ';
  if (token.is(PragmaOmp) || token.is(PragmaPack) || token.is(PragmaOther)) {
    isInPragma = true;
    out << "#pragma ";
  }
  out << token.text;
  isLineEmpty = false;
  previous = token;
}

void TextPrinter::endLine() {
  if (std::exchange(isLineEmpty, true))
    return;
  out << '\n';
  ++line;
}

void TextPrinter::startLine(SourceLocation location) {
  endLine();
  Position position = sources.position(location);
  if (withLineMarkers) {
    if (position.file != file || position.line < line || position.line > line + MostBlankLines)
      printMarker(position, sources.isInSystemHeader(location));
    for (; line < position.line; ++line)
      out << '\n';
  }
  out << sources.lineText(location).take_while([](char c) { return c == ' ' || c == '\t'; });
}

void TextPrinter::printMarker(Position position, bool isSystemHeader) {
  file = position.file;
  line = position.line;
  out << "# " << line << ' ' << quoted(file) << (isSystemHeader ? " 3\n" : "\n");
}

/// Macros can put side by side what would scan as something else: `+` and `+`, `/` and `*`.
bool TextPrinter::wouldMerge(const Token &token) {
  if (previous.text.end() == token.text.begin())
    return false;
  char first = token.text.front();
  if ((previous.is(Slash) && (first == '/' || first == '*')) || (previous.is(Dot) && first == '.'))
    return true;
  if (previous.is(Identifier) && (token.is(String) || token.is(Character)))
    return true;
  llvm::SmallString<64> joined(previous.text);
  joined.push_back(first);
  return !llvm::isASCII(first) || first == '\'' ||
         Scanner::kindOfWhole(joined.c_str(), sources, diagnostics) != Stray;
}

} // namespace ompc
