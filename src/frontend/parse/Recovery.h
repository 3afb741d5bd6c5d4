// What the parser does about a syntax error. A forgotten semicolon is supplied. Anything else
// abandons the innermost declaration, member or block item, whose `exception` is then set.
//
// The parser is a whole function ahead of the semantic analysis, so errors wait here until that has
// caught up, and come out in the order of the source.
#pragma once

#include "frontend/parse/SyntaxErrors.h"
#include "frontend/sema/Sema.h"

namespace ompc {

class Recovery final : public antlr4::ANTLRErrorStrategy {
public:
  Recovery(TokenBuffer &tokens, const TypedefScopes &typedefs, Sema &sema)
      : tokens(tokens), typedefs(typedefs), sema(sema) {}

  /// Reports the errors that were found at this token or before it.
  void reportThrough(const antlr4::Token &token);
  void reportAll();

  void sync(antlr4::Parser *parser) override;
  antlr4::Token *recoverInline(antlr4::Parser *parser) override;
  void reportError(antlr4::Parser *parser, const antlr4::RecognitionException &error) override;
  void recover(antlr4::Parser *parser, std::exception_ptr error) override;

  void reset(antlr4::Parser *) override {}
  void reportMatch(antlr4::Parser *) override {}
  bool inErrorRecoveryMode(antlr4::Parser *) override { return false; }

private:
  void record(antlr4::Parser &parser, const antlr4::misc::IntervalSet &expected);
  bool supplySemicolon(antlr4::Parser &parser);
  void skipStrayTokens(antlr4::Parser &parser);
  void skipConstruct(size_t start, bool isAtFileScope);

  TokenBuffer &tokens;
  const TypedefScopes &typedefs;
  Sema &sema;
  /// Each with the index of its offending token.
  std::deque<std::pair<size_t, SyntaxError>> waiting;
  /// An error is on its way out through the rules that enclose it.
  bool isUnwinding = false;
  bool hasMetEndOfFile = false;
};

} // namespace ompc
