// The stream that ANTLR reads: the preprocessor's tokens, pulled on demand, with their words sorted
// into keywords, typedef names and other identifiers.
#pragma once

#include "frontend/ast/Directive.h"
#include "frontend/parse/Packing.h"
#include "frontend/parse/TypedefScopes.h"
#include "frontend/preprocess/Preprocessor.h"

#include <deque>

namespace ompc {

/// A token's type in the grammar is the value of its kind, unless it is reclassified.
struct ParserToken final : antlr4::Token {
  explicit ParserToken(const ompc::Token &source) : source(source), type(size_t(source.kind)) {}

  size_t getType() const override { return type; }
  size_t getTokenIndex() const override { return index; }
  std::string getText() const override { return source.text.str(); }
  std::string toString() const override { return getText(); }
  // Places are kept in `source`.
  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() const override { return 0; }
  size_t getStartIndex() const override { return 0; }
  size_t getStopIndex() const override { return 0; }
  size_t getChannel() const override { return DEFAULT_CHANNEL; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  antlr4::CharStream *getInputStream() const override { return nullptr; }

  ompc::Token source;
  size_t type;
  size_t index = 0;
  /// The version of the typedef scopes that `type` was found under.
  unsigned classifiedAt = 0;
  /// The `#pragma pack` in force here, or 0.
  unsigned packing = 0;
  /// A directive has given it a meaning, whatever C makes of it.
  bool isOpenMPWord = false;
  /// What the name of a directive names. Its words have been joined into this one token.
  omp::Directive directive = OMPD_unknown;
  /// Those that a Numbers token stands for.
  std::vector<ompc::Token> numbers;
};

inline const Token &sourceOf(const antlr4::Token *token) {
  return static_cast<const ParserToken *>(token)->source;
}

class TokenBuffer final : public antlr4::TokenStream {
public:
  TokenBuffer(Preprocessor &preprocessor, const TypedefScopes &typedefs, Diagnostics &diagnostics);

  /// Classifies an identifier anew, so that looking ahead leaves no stale answer behind.
  ParserToken *LT(ssize_t offset) override;
  size_t LA(ssize_t offset) override { return LT(offset)->type; }
  ParserToken *get(size_t index) const override { return window[index]; }
  void consume() override { ++position; }
  size_t index() override { return position; }
  void seek(size_t index) override { position = index; }
  size_t size() override { return window.size(); }

  /// Supplies a punctuator that the user left out, as the next token.
  void insert(TokenKind kind);
  /// Frees the tokens that have been read, but for the last. Indices start again.
  void discardConsumed();
  /// Of all tokens so far.
  uint32_t hash = 0;

  // Nothing is freed while the parser looks ahead, and no message quotes the stream.
  ssize_t mark() override { return 0; }
  void release(ssize_t) override {}
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval &) override { return {}; }
  std::string getText(antlr4::RuleContext *) override { return {}; }
  std::string getText(antlr4::Token *, antlr4::Token *) override { return {}; }

private:
  void pull();
  void pullDirective(const Token &pragma);
  bool startsElement() const;
  void pullNumbers(Token first);
  void append(ParserToken token);
  Token take();
  void classifyWord(ParserToken &word);
  bool isSoftKeywordMeant(const Token &word, TokenKind meaning);
  void trackBrackets(const Token &token);
  void renumberFrom(size_t index);

  Preprocessor &preprocessor;
  const TypedefScopes &typedefs;
  Diagnostics &diagnostics;
  Packing packing;
  /// The preprocessor's token after the last one in the window.
  Token upcoming;

  std::deque<ParserToken> storage;
  std::vector<ParserToken *> window;
  size_t position = 1;

  unsigned bracketDepth = 0;
  /// The depths of the open braces that belong to initializers.
  std::vector<unsigned> initializerDepths;
  bool isAfterEnumKeyword = false;
  /// The soft keywords, such as `bool`, that the program has declared as names of its own.
  llvm::StringSet<> claimedWords;
};

} // namespace ompc
