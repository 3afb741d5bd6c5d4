// What the preprocessor hands to the parser.
#pragma once

#include "frontend/source/SourceLocation.h"

#include <llvm/ADT/StringRef.h>

namespace ompc {

enum class TokenKind : uint8_t {
#define TOKEN(kind) kind,
#include "frontend/preprocess/tokens/Tokens.def"
};

/// The preprocessor knows no keywords: every word is an Identifier. See `keyword`.
struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  bool startsLine = false;
  bool followsSpace = false;
  /// It named a macro that was being expanded, so it is never replaced (C11 6.10.3.4).
  bool isPainted = false;
  /// The spelling, without line splices. It lives as long as the SourceManager.
  llvm::StringRef text;
  SourceRange range;

  bool is(TokenKind other) const { return kind == other; }
  bool isWord(llvm::StringRef word) const { return kind == TokenKind::Identifier && text == word; }
};

struct Keyword {
  /// Identifier, if the word is no keyword.
  TokenKind kind = TokenKind::Identifier;
  /// C11 does not reserve it, so a program may declare it: `typedef int bool;`.
  bool isSoft = false;
};

Keyword keyword(llvm::StringRef word);

/// The usual spelling of a punctuator or a keyword; empty for other kinds.
llvm::StringRef spelling(TokenKind kind);

} // namespace ompc
