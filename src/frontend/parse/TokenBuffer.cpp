// Fills the window of tokens, and classifies them on the way.
#include "frontend/parse/TokenBuffer.h"

#include "frontend/parse/DirectiveWords.h"
#include "frontend/source/Limits.h"

#include <llvm/Support/DJB.h>

namespace ompc {

using enum TokenKind;

TokenBuffer::TokenBuffer(Preprocessor &preprocessor, const TypedefScopes &typedefs,
                         Diagnostics &diagnostics)
    : preprocessor(preprocessor), typedefs(typedefs), diagnostics(diagnostics),
      upcoming(preprocessor.next()) {
  // There is always a token before the next one.
  window.push_back(&storage.emplace_back(Token{.kind = Semicolon}));
}

ParserToken *TokenBuffer::LT(ssize_t offset) {
  if (offset < 0)
    return window[position - std::min<size_t>(-offset, position)];
  while (position + offset > window.size())
    pull();
  ParserToken *token = window[position + offset - 1];
  bool isName = token->type == CParser::Identifier || token->type == CParser::TypeName;
  if (isName && std::exchange(token->classifiedAt, typedefs.version()) != typedefs.version())
    token->type = typedefs.isTypeName(token->source.text) ? CParser::TypeName : CParser::Identifier;
  return token;
}

void TokenBuffer::renumberFrom(size_t index) {
  for (; index < window.size(); ++index)
    window[index]->index = index;
}

void TokenBuffer::insert(TokenKind kind) {
  SourceLocation place = LT(-1)->source.range.end;
  Token token{.kind = kind, .text = spelling(kind), .range = {place, place}};
  window.insert(window.begin() + position, &storage.emplace_back(token));
  renumberFrom(position);
}

void TokenBuffer::discardConsumed() {
  std::deque<ParserToken> kept;
  window.erase(window.begin(), window.begin() + (position - 1));
  for (ParserToken *&token : window)
    token = &kept.emplace_back(*token);
  storage = std::move(kept);
  position = 1;
  renumberFrom(0);
}

/// The next token that the grammar has a use for.
Token TokenBuffer::take() {
  auto advance = [&] { return std::exchange(upcoming, preprocessor.next()); };
  for (;;) {
    Token token = advance();
    hash = llvm::djbHash(token.text, hash);
    if (token.is(PragmaPack)) {
      llvm::SmallVector<Token> words;
      while (!upcoming.is(PragmaEnd) && !upcoming.is(EndOfFile))
        words.push_back(advance());
      packing.apply(words, token.range.through(advance().range), diagnostics);
    } else if (token.isWord("__extension__")) {
      upcoming.startsLine |= token.startsLine;
    } else {
      return token;
    }
  }
}

void TokenBuffer::pull() {
  const Token next = take();
  if (next.is(PragmaOmp))
    pullDirective(next);
  else if (next.is(Number) && upcoming.is(Comma) && startsElement())
    pullNumbers(next);
  else
    append(ParserToken(next));
}

bool TokenBuffer::startsElement() const {
  const Token &previous = window.back()->source;
  return !initializerDepths.empty() && initializerDepths.back() == bracketDepth &&
         (previous.is(LeftBrace) || previous.is(Comma));
}

/// Joins the numbers that have a comma after them, up to the first element that is no such one.
void TokenBuffer::pullNumbers(Token first) {
  ParserToken run(first);
  run.type = CParser::Numbers;
  Token comma, next = first;
  do {
    run.numbers.push_back(next);
    comma = take();
    next = upcoming.is(Number) ? take() : Token();
  } while (next.is(Number) && upcoming.is(Comma));
  append(std::move(run));
  append(ParserToken(comma));
  if (next.is(Number))
    append(ParserToken(next));
}

void TokenBuffer::pullDirective(const Token &pragma) {
  std::vector<Token> line{pragma};
  while (!line.back().is(PragmaEnd) && !upcoming.is(EndOfFile))
    line.push_back(take());
  for (const ParserToken &token : sortDirectiveWords(line, upcoming, typedefs))
    append(token);
}

void TokenBuffer::append(ParserToken added) {
  ParserToken &token = storage.emplace_back(std::move(added));
  token.index = window.size();
  token.packing = packing.current();
  trackBrackets(token.source);
  if (token.type == CParser::Identifier && !token.isOpenMPWord) {
    classifyWord(token);
  } else if (token.source.is(EndOfFile)) {
    token.type = antlr4::Token::EOF;
  } else if (token.source.is(LeftBracket) && upcoming.is(LeftBracket) && !token.isOpenMPWord) {
    trackBrackets(take());
    token.type = CParser::AttributeStart;
  }
  window.push_back(&token);
}

void TokenBuffer::trackBrackets(const Token &token) {
  if (token.is(RightBrace) || token.is(Semicolon) || token.is(LeftParen))
    isAfterEnumKeyword = false;
  if (token.is(RightParen) || token.is(RightBracket) || token.is(RightBrace))
    bracketDepth -= bracketDepth > 0;
  while (!initializerDepths.empty() && initializerDepths.back() > bracketDepth)
    initializerDepths.pop_back();
  if (token.is(LeftBrace) && (window.back()->source.is(Assign) || startsElement()))
    initializerDepths.push_back(bracketDepth + 1);
  if ((token.is(LeftParen) || token.is(LeftBracket) || token.is(LeftBrace)) &&
      ++bracketDepth > limits::BracketDepth) {
    diagnostics.error("brackets-too-deep"_id, token.range, "brackets are nested more than {0} deep",
                      limits::BracketDepth);
    throw Fatal{};
  }
}

/// Tells C23's `bool` from that of `typedef enum { false, true } bool;`, and so on.
bool TokenBuffer::isSoftKeywordMeant(const Token &word, TokenKind meaning) {
  const Token &previous = window.back()->source;
  bool isDeclared;
  switch (meaning) {
  case True:
  case False:
  case Nullptr:
    isDeclared = upcoming.is(Assign) ||
                 (isAfterEnumKeyword && (previous.is(LeftBrace) || previous.is(Comma)));
    break;
  case Bool:
  case Constexpr:
  case ThreadLocal:
    isDeclared = upcoming.is(Semicolon) || upcoming.is(Assign) || previous.is(Enum);
    break;
  default:
    return upcoming.is(LeftParen) || (meaning == Asm && upcoming.is(Identifier));
  }
  if (isDeclared)
    claimedWords.insert(word.text);
  return !claimedWords.contains(word.text);
}

void TokenBuffer::classifyWord(ParserToken &word) {
  auto [kind, isSoft] = keyword(word.source.text);
  if (isSoft && !isSoftKeywordMeant(word.source, kind))
    return;
  word.source.kind = kind;
  word.type =
      kind == Atomic && upcoming.is(LeftParen) ? size_t(CParser::AtomicSpecifier) : size_t(kind);
  isAfterEnumKeyword |= kind == Enum;
}

} // namespace ompc
