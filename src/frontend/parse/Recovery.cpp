// Records syntax errors, and finds the place to go on from.
#include "frontend/parse/Recovery.h"

namespace ompc {

using enum TokenKind;
using antlr4::misc::IntervalSet;

static IntervalSet only(TokenKind kind) { return IntervalSet::of(ssize_t(kind)); }

void Recovery::reportThrough(const antlr4::Token &token) {
  for (; !waiting.empty() && waiting.front().first <= token.getTokenIndex(); waiting.pop_front()) {
    const SyntaxError &error = waiting.front().second;
    ++sema.failures;
    Reported reported = sema.error(error.id, error.range, "{0}", error.message);
    if (error.opening.begin)
      reported.note(error.opening, "to match this one");
  }
}

void Recovery::reportAll() { reportThrough(*tokens.get(tokens.size() - 1)); }

void Recovery::record(antlr4::Parser &parser, const IntervalSet &expected) {
  SyntaxError error =
      explainSyntaxError(tokens, typedefs, sema.excusedNames, *parser.getContext(), expected);
  bool isRepeat = !error.unknownName.empty() && !sema.excusedNames.insert(error.unknownName).second;
  if (tokens.LT(1)->source.is(EndOfFile))
    isRepeat |= std::exchange(hasMetEndOfFile, true);
  if (!isRepeat)
    waiting.emplace_back(tokens.index(), error);
}

/// The slip is plain to see where the next token begins a line or closes the block.
bool Recovery::supplySemicolon(antlr4::Parser &parser) {
  const Token &next = tokens.LT(1)->source;
  if ((!next.startsLine && !next.is(RightBrace)) || next.is(LeftBrace) || next.is(RightParen))
    return false;
  record(parser, only(Semicolon));
  tokens.insert(Semicolon);
  return true;
}

antlr4::Token *Recovery::recoverInline(antlr4::Parser *parser) {
  IntervalSet expected = parser->getExpectedTokens();
  if (expected == only(RightBrace) && tokens.LT(1)->source.is(EndOfFile)) {
    record(*parser, expected);
    tokens.insert(RightBrace);
  } else if (expected != only(Semicolon) || !supplySemicolon(*parser)) {
    throw antlr4::InputMismatchException(parser);
  }
  tokens.consume();
  return tokens.LT(-1);
}

/// A token that can begin no item would end the list, and with it the function or struct.
void Recovery::skipStrayTokens(antlr4::Parser &parser) {
  const antlr4::atn::ATN &grammar = parser.getATN();
  const IntervalSet &expected = grammar.nextTokens(grammar.states[parser.getState()]);
  while (!expected.contains(tokens.LA(1)) && !tokens.LT(1)->source.is(EndOfFile)) {
    record(parser, expected);
    skipConstruct(tokens.index(), false);
  }
}

void Recovery::sync(antlr4::Parser *parser) {
  antlr4::ParserRuleContext *rule = parser->getContext();
  size_t index = rule->getRuleIndex();
  if (index == CParser::RuleBlock || index == CParser::RuleMembers)
    return skipStrayTokens(*parser);
  if (index != CParser::RuleExternalDeclaration)
    return;
  // Without its semicolon, `int x` would take the next line for an old-style parameter.
  auto &items = static_cast<CParser::ExternalDeclarationContext *>(rule)->items;
  if (!items.empty() && innermost(items.front()->declared)->oldStyle.empty() &&
      !llvm::is_contained({Semicolon, Comma, LeftBrace}, tokens.LT(1)->source.kind) &&
      !supplySemicolon(*parser)) {
    record(*parser, only(Semicolon));
    isUnwinding = true;
    throw antlr4::InputMismatchException(parser);
  }
}

void Recovery::reportError(antlr4::Parser *parser, const antlr4::RecognitionException &error) {
  if (std::exchange(isUnwinding, true))
    return;
  auto *deadEnd = dynamic_cast<const antlr4::NoViableAltException *>(&error);
  if (!deadEnd || !deadEnd->getDeadEndConfigs()) {
    record(*parser, error.getExpectedTokens());
    return;
  }
  // The parser was looking ahead. What it hoped for there is what its last states could take.
  IntervalSet expected;
  for (const auto &configuration : deadEnd->getDeadEndConfigs()->configs)
    for (const antlr4::atn::Transition *transition : configuration->state->transitions)
      expected.addAll(transition->label());
  tokens.seek(error.getOffendingToken()->getTokenIndex());
  record(*parser, expected);
}

void Recovery::recover(antlr4::Parser *parser, std::exception_ptr error) {
  antlr4::ParserRuleContext *rule = parser->getContext();
  size_t index = rule->getRuleIndex();
  if (index != CParser::RuleBlockItem && index != CParser::RuleMember &&
      index != CParser::RuleExternalDeclaration)
    std::rethrow_exception(error);
  isUnwinding = false;
  skipConstruct(rule->start->getTokenIndex(), index == CParser::RuleExternalDeclaration);
}

/// Moves past the end of the construct that begins at `start` and is broken at the next token.
/// Whatever it declared is lost, so its names are excused.
void Recovery::skipConstruct(size_t start, bool isAtFileScope) {
  size_t fault = tokens.index();
  int braces = 0;
  // The semicolons in the head of a `for` end nothing.
  int semicolonsOfFor = 0;
  bool isInDirective = false;
  tokens.seek(start);
  for (;;) {
    const Token &token = tokens.LT(1)->source;
    if (token.is(EndOfFile)) {
      hasMetEndOfFile = true;
      return;
    }
    if (token.is(RightBrace) && braces == 0 && !isAtFileScope)
      return;
    tokens.consume();
    if (token.is(Identifier))
      sema.excusedNames.insert(token.text);
    braces += token.is(LeftBrace) - token.is(RightBrace);
    semicolonsOfFor = token.is(For) ? 2 : token.is(LeftBrace) ? 0 : semicolonsOfFor;

    const Token &next = tokens.LT(1)->source;
    isInDirective = token.is(PragmaOmp) || (isInDirective && !token.is(PragmaEnd));
    if (isInDirective)
      continue;
    bool isEnd = token.is(Semicolon) ? semicolonsOfFor-- <= 0 || next.startsLine
                                     : token.is(PragmaEnd) || (token.is(RightBrace) &&
                                                               (next.startsLine || braces < 0));
    if (isEnd && braces <= 0 && tokens.index() > fault && !next.is(Else))
      return;
  }
}

} // namespace ompc
