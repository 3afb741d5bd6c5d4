// The spellings of keywords and punctuators.
#include "frontend/preprocess/tokens/Token.h"

#include <llvm/ADT/StringMap.h>

namespace ompc {

Keyword keyword(llvm::StringRef word) {
  static const llvm::StringMap<Keyword> keywords = {
#define KEYWORD(kind, spelling) {spelling, {TokenKind::kind, false}},
#define ALIAS(kind, spelling) {spelling, {TokenKind::kind, false}},
#define SOFT_KEYWORD(kind, spelling) {spelling, {TokenKind::kind, true}},
#define SOFT_ALIAS(kind, spelling) {spelling, {TokenKind::kind, true}},
#include "frontend/preprocess/tokens/Tokens.def"
  };
  return keywords.lookup(word);
}

llvm::StringRef spelling(TokenKind kind) {
  static constexpr llvm::StringRef spellings[] = {
#define TOKEN(kind) "",
#define PUNCTUATOR(kind, spelling) spelling,
#define KEYWORD(kind, spelling) spelling,
#include "frontend/preprocess/tokens/Tokens.def"
  };
  return spellings[static_cast<size_t>(kind)];
}

} // namespace ompc
