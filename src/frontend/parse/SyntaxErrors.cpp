// Recognises the common slips first, and otherwise names what should have come.
#include "frontend/parse/SyntaxErrors.h"

#include "frontend/sema/Lookup.h"

namespace ompc {
namespace {

using enum TokenKind;
using Explanation = std::optional<SyntaxError>;

struct Explainer {
  const Token &at(ssize_t offset) const { return tokens.LT(offset)->source; }
  bool expects(TokenKind kind) const { return expected.contains(size_t(kind)); }
  bool isUndeclared(ssize_t offset) const {
    llvm::StringRef name = at(offset).text;
    return at(offset).is(Identifier) && (!typedefs.isDeclared(name) || excusedNames.contains(name));
  }
  std::string found() const {
    return at(1).is(EndOfFile)   ? "the end of the file"
           : at(1).is(PragmaEnd) ? "the end of the line"
                                 : ("'" + at(1).text + "'").str();
  }
  SourceRange afterPrevious() const { return {at(-1).range.end, at(-1).range.end}; }
  SourceRange here() const { return at(1).is(EndOfFile) ? afterPrevious() : at(1).range; }

  Explanation unsupported() const;
  Explanation aroundDirective() const;
  Explanation unknownType() const;
  Explanation misplaced() const;
  Explanation missingPart() const;
  Explanation missingPunctuator() const;
  SourceRange openingOf(TokenKind closer) const;
  bool isInDirective() const;

  TokenBuffer &tokens;
  const TypedefScopes &typedefs;
  const llvm::StringSet<> &excusedNames;
  size_t rule;
  const antlr4::misc::IntervalSet &expected;
};

bool Explainer::isInDirective() const {
  ssize_t offset = -1;
  while (!llvm::is_contained({PragmaOmp, PragmaEnd, Semicolon}, at(offset).kind) &&
         size_t(-offset) < tokens.index())
    --offset;
  return at(offset).is(PragmaOmp);
}

Explanation Explainer::unsupported() const {
  if (at(1).is(Asm))
    return {
        {"inline-assembly"_id, here(),
         "inline assembly is not supported; put it in a file of its own and build that with cc"}};
  if (at(1).is(Label))
    return {{"local-label"_id, here(),
             "'__label__' is not supported; give each label a name of its own"}};
  if (rule == CParser::RuleDeclaration && at(-1).is(RightParen) && at(1).is(LeftBrace))
    return {{"nested-function"_id, here(),
             "a function cannot be defined inside another; is a '}' missing before it?"}};
  return std::nullopt;
}

Explanation Explainer::aroundDirective() const {
  if (at(-1).is(PragmaOmp))
    return {{"expected-directive"_id, afterPrevious(),
             "expected the name of a directive, such as 'target' or 'parallel'"}};
  if (expects(PragmaEnd) && (at(1).is(Semicolon) || at(1).is(LeftBrace)))
    return {{"text-after-directive"_id, here(),
             at(1).is(Semicolon) ? "a directive ends with its line; remove this ';'"
                                 : "a directive ends with its line; put this '{' on the next"}};
  if (at(-1).is(PragmaEnd) && rule != CParser::RuleBlock && expects(Return))
    return {{"directive-without-statement"_id, here(),
             "the directive above needs a statement or a block in braces, not " + found()}};
  return std::nullopt;
}

/// Finds the `T` of `(T x`, `T x`, `T *x`, `(T *)` and `(T) x`.
Explanation Explainer::unknownType() const {
  auto beginsDeclarator = [&](ssize_t offset) {
    return (at(offset).is(Identifier) || at(offset).is(Star)) && !at(offset).startsLine;
  };
  bool isInDeclaration =
      rule == CParser::RuleExternalDeclaration || rule == CParser::RuleDeclaration;
  bool mayBeginType = llvm::is_contained({Semicolon, LeftBrace, RightBrace, LeftParen, Comma,
                                          Typedef, Static, Extern, Const, Inline, PragmaEnd},
                                         at(-2).kind);
  ssize_t offset = 0;
  if (expected.contains(size_t(CParser::TypeName)) && isUndeclared(1) && beginsDeclarator(2))
    offset = 1;
  else if (mayBeginType && beginsDeclarator(1) && at(-1).is(Identifier) &&
           (isUndeclared(-1) || (isInDeclaration && !at(-2).is(Comma))))
    offset = -1;
  else if (at(-3).is(LeftParen) && isUndeclared(-2) &&
           ((at(-1).is(Star) && at(1).is(RightParen)) ||
            (at(-1).is(RightParen) && !at(-4).is(Identifier) && beginsDeclarator(1))))
    offset = -2;
  if (offset == 0)
    return std::nullopt;

  const Token &name = at(offset);
  std::vector<llvm::StringRef> candidates{"int",    "char",   "long",    "short",    "float",
                                          "double", "void",   "bool",    "unsigned", "struct",
                                          "const",  "static", "typedef", "return"};
  llvm::append_range(candidates, typedefs.typeNames());
  return {{.id = "unknown-type"_id,
           .range = name.range,
           .message = llvm::formatv("'{0}' is not the name of a type{1}", name.text,
                                    adviceOnUnknownName(name.text, candidates)),
           .unknownName = name.text}};
}

Explanation Explainer::misplaced() const {
  bool isBetweenItems =
      rule == CParser::RuleBlock || (rule == CParser::RuleExternalDeclaration && !expects(Comma));
  if (at(1).is(Else) && rule == CParser::RuleBlock)
    return {{"else-without-if"_id, here(),
             "this 'else' has no 'if'; look for a stray ';' or missing braces before it"}};
  if (isBetweenItems && rule != CParser::RuleBlock &&
      llvm::is_contained({If, For, While, Do, Switch, Return}, at(1).kind))
    return {{"statement-outside-function"_id, here(),
             found() + " is allowed only inside a function; is there a '}' too many before it?"}};
  if (isBetweenItems && llvm::is_contained({RightBrace, RightParen, RightBracket}, at(1).kind))
    return {{"unmatched-bracket"_id, here(), "this " + found() + " closes nothing"}};
  if (tokens.LA(1) == CParser::TypeName && expects(Number) && !expects(Return))
    return {{"expected-expression"_id, here(), found() + " is a type, but a value is needed here"}};
  return std::nullopt;
}

Explanation Explainer::missingPart() const {
  if (at(1).is(EndOfFile) && expects(RightBrace))
    return std::nullopt;
  if (expects(Return))
    return {{"expected-statement"_id, here(), "expected a statement, not " + found()}};
  // Where the expression is optional, the token after it says more.
  if (expects(Number) && !(at(1).startsLine && expects(Semicolon)))
    return {{"expected-expression"_id, here(), "expected an expression before " + found()}};
  bool followsType =
      tokens.LA(-1) == CParser::TypeName ||
      llvm::is_contained({Void, Bool, Char, Short, Int, Long, Unsigned, Float, Double},
                         at(-1).kind);
  if ((followsType && expects(Semicolon)) ||
      (expects(Identifier) && rule != CParser::RuleExternalDeclaration))
    return {{"expected-name"_id, here(),
             keyword(at(1).text).kind == Identifier
                 ? "expected a name before " + found()
                 : found() + " is a keyword, so it cannot be used as a name"}};
  if (expects(Int) && !expects(Comma))
    return {{"expected-declaration"_id, here(),
             (rule == CParser::RuleExternalDeclaration ? "expected a declaration before "
                                                       : "expected a type before ") +
                 found()}};
  return std::nullopt;
}

SourceRange Explainer::openingOf(TokenKind closer) const {
  TokenKind opener = closer == RightParen     ? LeftParen
                     : closer == RightBracket ? LeftBracket
                                              : LeftBrace;
  int depth = 0;
  for (size_t index = tokens.index(); --index > 0;) {
    const Token &token = tokens.get(index)->source;
    depth += token.is(closer) - token.is(opener);
    if (depth < 0)
      return token.range;
  }
  return {};
}

Explanation Explainer::missingPunctuator() const {
  auto message = [&](TokenKind kind) {
    return llvm::formatv("expected '{0}' after '{1}'", spelling(kind), at(-1).text).str();
  };
  if (expects(Semicolon) && !(at(1).is(EndOfFile) && expects(RightBrace)))
    return {{"expected-token"_id, afterPrevious(), message(Semicolon)}};
  for (TokenKind closer : {RightParen, RightBracket, RightBrace})
    if (SourceRange opening = expects(closer) ? openingOf(closer) : SourceRange(); opening.begin)
      return {{"expected-token"_id, afterPrevious(), message(closer), opening}};
  for (TokenKind kind : {Colon, Assign, Comma, LeftParen, LeftBrace, While})
    if (expects(kind))
      return {{"expected-token"_id, afterPrevious(), message(kind)}};
  return std::nullopt;
}

} // namespace

SyntaxError explainSyntaxError(TokenBuffer &tokens, const TypedefScopes &typedefs,
                               const llvm::StringSet<> &excusedNames,
                               const antlr4::ParserRuleContext &rule,
                               const antlr4::misc::IntervalSet &expected) {
  Explainer explainer{tokens, typedefs, excusedNames, rule.getRuleIndex(), expected};
  for (auto guess : {&Explainer::unsupported, &Explainer::aroundDirective, &Explainer::unknownType,
                     &Explainer::misplaced, &Explainer::missingPart, &Explainer::missingPunctuator})
    if (Explanation explanation = (explainer.*guess)())
      return *explanation;
  return {"unexpected-token"_id, explainer.here(), explainer.found() + " is not expected here"};
}

} // namespace ompc
