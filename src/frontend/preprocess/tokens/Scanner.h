// Cuts text into preprocessing tokens (C11 6.4), looking through comments and line splices.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <vector>

namespace ompc {

/// The tokens of a directive, and an EndOfLine last.
using Line = std::vector<Token>;

/// What fits no token becomes a Stray, which is an error only if it reaches the parser.
class Scanner {
public:
  /// A null character follows `text`, whose first character is at `start`.
  Scanner(llvm::StringRef text, SourceLocation start, SourceManager &sources,
          Diagnostics &diagnostics);

  /// Reads across lines, up to EndOfFile.
  Token next();
  /// Stays at the end of the line, giving EndOfLine.
  Token nextInLine();
  /// `<stdio.h>` is one token at the start, if `startsWithHeader`, and after `__has_include(`.
  Line restOfLine(bool startsWithHeader = false);
  /// Passes over lines that a conditional leaves out, to just after the next `#` that starts one.
  bool skipToDirective();
  /// Where the next line starts, once the current one has been read to its end.
  SourceLocation nextLineStart() const;

  /// The kind of the one token that `text` spells, or Stray. A null character follows the text.
  static TokenKind kindOfWhole(llvm::StringRef text, SourceManager &sources,
                               Diagnostics &diagnostics);

private:
  char peek(unsigned ahead = 0) const;
  void advance(size_t count = 1);
  bool accept(char expected);
  SourceLocation locationOf(const char *character) const;

  bool skipBlanks();
  void skipBlockComment();
  void skipLineComment();
  bool skipUnusualSpace();

  Token scan(bool mayBeHeader);
  TokenKind scanKind(bool mayBeHeader);
  TokenKind scanWord();
  bool acceptWordCharacter();
  TokenKind scanNumber();
  TokenKind scanQuoted(char closing, TokenKind kind);
  TokenKind scanPunctuator();
  TokenKind scanStray();

  const char *begin, *cursor;
  SourceLocation start;
  SourceManager &sources;
  Diagnostics &diagnostics;
  bool isAtLineStart = true, isSkipping = false;
  /// The token in hand is not spelt as it reads: it holds a splice or a \u name.
  bool needsCleaning = false;
};

} // namespace ompc
