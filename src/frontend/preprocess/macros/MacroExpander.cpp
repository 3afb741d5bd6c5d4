// Recognises the uses of macros, collects their arguments and rescans what they become.
#include "frontend/preprocess/macros/MacroExpander.h"

#include "frontend/preprocess/macros/Features.h"
#include "frontend/preprocess/macros/Substitution.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ompc {

using llvm::ArrayRef, llvm::StringRef;
using enum TokenKind;

MacroExpander::MacroExpander(std::function<Token()> input, MacroTable &macros,
                             SourceManager &sources, Diagnostics &diagnostics)
    : sources(sources), diagnostics(diagnostics), input(std::move(input)), macros(macros) {}

Token MacroExpander::nextUnexpanded() {
  while (!open.empty() && open.back().floor >= pending.size()) {
    open.back().macro->isBeingExpanded = false;
    open.pop_back();
  }
  if (pending.empty()) {
    tokensInThisUse = 0;
    return input();
  }
  Token token = pending.back();
  pending.pop_back();
  return token;
}

/// Paints the token if it names a macro that is switched off.
Macro *MacroExpander::expandableMacro(Token &token) {
  if (!token.is(Identifier) || token.isPainted)
    return nullptr;
  Macro *macro = macros.find(token.text);
  if (!macro || macro->kind == Macro::Kind::Operator)
    return nullptr;
  token.isPainted = macro->isBeingExpanded;
  return token.isPainted ? nullptr : macro;
}

Token MacroExpander::next() {
  // The first token of a replacement, or the one after an empty replacement, stands where the
  // macro's name stood.
  bool startsLine = false, followsSpace = false;
  while (true) {
    Token token = nextUnexpanded();
    token.startsLine = startsLine |= token.startsLine;
    token.followsSpace = followsSpace |= token.followsSpace;
    Macro *macro = expandableMacro(token);
    if (!macro || !expand(*macro, token))
      return token;
  }
}

/// Returns false if the name is no use of the macro after all.
bool MacroExpander::expand(Macro &macro, const Token &name) {
  MacroCall call{macro, name.range};
  if (macro.kind == Macro::Kind::Function || macro.kind == Macro::Kind::Query) {
    if (Token following = nextUnexpanded(); !following.is(LeftParen)) {
      putBack(following);
      return false;
    }
    if (!readArguments(call) || !matchArguments(call)) {
      // A constant in the call's place gives the parser the least to complain about.
      diagnostics.muteLine(call.range.begin);
      putBack({.kind = Number, .text = "0", .range = call.range});
      return true;
    }
  }
  if (macro.isBuiltin()) {
    putBack(computeBuiltin(call));
    return true;
  }

  std::vector<Token> replacement = substitute(call, *this);
  open.push_back({&macro, pending.size()});
  macro.isBeingExpanded = true;
  pending.insert(pending.end(), replacement.rbegin(), replacement.rend());
  return true;
}

bool MacroExpander::readArguments(MacroCall &call) {
  const Macro &macro = call.macro;
  call.arguments.emplace_back();
  for (size_t depth = 0;;) {
    Token token = nextUnexpanded();
    if (token.is(EndOfFile) || token.is(EndOfLine)) {
      diagnostics.error("unterminated-macro-call"_id, call.range,
                        "the arguments of macro '{0}' are never closed with ')'", macro.name);
      if (token.is(EndOfFile))
        throw Fatal();
      putBack(token);
      return false;
    }
    if (token.is(RightParen) && depth == 0) {
      call.range.end = token.range.end;
      return true;
    }
    bool takesTheRest = macro.isVariadic && call.arguments.size() == macro.parameters.size();
    if (token.is(Comma) && depth == 0 && !takesTheRest) {
      call.arguments.emplace_back();
      continue;
    }
    depth += token.is(LeftParen) - token.is(RightParen);
    expandableMacro(token);
    token.startsLine = false;
    call.arguments.back().push_back(token);
  }
}

/// C11 6.10.3p4.
bool MacroExpander::matchArguments(MacroCall &call) {
  const Macro &macro = call.macro;
  size_t wanted = macro.parameters.size() - macro.isVariadic;
  if (wanted == 0 && call.arguments.size() == 1 && call.arguments[0].empty())
    call.arguments.clear();
  size_t given = call.arguments.size();
  if (macro.isVariadic && given == wanted) {
    call.lacksVariadicArgument = true;
    call.arguments.emplace_back();
  }
  if (call.arguments.size() == macro.parameters.size())
    return true;

  Reported error =
      diagnostics.error("macro-argument-count"_id, call.range,
                        "macro '{0}' takes {1}{2} argument{3}, but is given {4}", macro.name,
                        macro.isVariadic ? "at least " : "", wanted, wanted == 1 ? "" : "s", given);
  if (!macro.isBuiltin())
    error.note(macro.range, "'{0}' is defined here", macro.name);
  return false;
}

Token MacroExpander::computeBuiltin(const MacroCall &call) {
  StringRef name = call.macro.name;
  auto made = [&](TokenKind kind, const std::string &text) {
    return Token{.kind = kind, .text = saveMadeText(text, call), .range = call.range};
  };
  if (call.macro.kind == Macro::Kind::Query)
    return made(Number, std::to_string(answerQuery(name, call.arguments[0])));
  if (name == "__COUNTER__")
    return made(Number, std::to_string(counter++));
  if (name == "__INCLUDE_LEVEL__") {
    unsigned level = 0;
    for (SourceLocation at = sources.outermost(call.range).begin;
         (at = sources.file(at).includedAt);)
      ++level;
    return made(Number, std::to_string(level));
  }
  Position position = sources.position(call.range.begin);
  if (name == "__LINE__")
    return made(Number, std::to_string(position.line));
  return made(String, quoted(name == "__FILE__" ? position.file
                                                : llvm::sys::path::filename(position.file)));
}

/// An EndOfLine under the tokens keeps a macro among them from reading on into what follows.
std::vector<Token> MacroExpander::expandAlone(ArrayRef<Token> tokens, bool isCondition) {
  putBack({EndOfLine});
  pending.insert(pending.end(), tokens.rbegin(), tokens.rend());
  std::vector<Token> result;
  for (bool isOperand = false;;) {
    Token token = isOperand ? nextUnexpanded() : next();
    if (token.is(EndOfLine))
      return result;
    isOperand = isCondition && (token.isWord("defined") || (isOperand && token.is(LeftParen)));
    result.push_back(token);
  }
}

Line MacroExpander::expandLine(ArrayRef<Token> line, bool isCondition) {
  Line expanded = expandAlone(line.drop_back(), isCondition);
  expanded.push_back(line.back());
  return expanded;
}

std::vector<Token> MacroExpander::expandArgument(ArrayRef<Token> argument, const MacroCall &call) {
  llvm::SaveAndRestore nested(argumentDepth, argumentDepth + 1);
  if (argumentDepth > limits::MacroArgumentDepth) {
    diagnostics.error("macro-nesting-limit"_id, call.range,
                      "macro calls are nested deeper than the limit of {0}",
                      limits::MacroArgumentDepth);
    throw Fatal();
  }
  countTokens(argument.size(), call);
  return expandAlone(argument, false);
}

void MacroExpander::countTokens(size_t count, const MacroCall &call) {
  tokensInThisUse += count;
  tokensInAll += count;
  if (tokensInThisUse > limits::MacroExpansionTokens)
    diagnostics.error("macro-size-limit"_id, sources.outermost(call.range),
                      "this macro expands to more than the limit of {0:N} tokens",
                      limits::MacroExpansionTokens);
  else if (tokensInAll > limits::TotalExpansionTokens)
    diagnostics.error("macro-size-limit"_id, sources.outermost(call.range),
                      "the macros of this file expand to more than the limit of {0:N} tokens",
                      limits::TotalExpansionTokens);
  else
    return;
  throw Fatal();
}

StringRef MacroExpander::saveMadeText(StringRef text, const MacroCall &call) {
  madeBytes += text.size();
  if (madeBytes > limits::MacroMadeBytes) {
    diagnostics.error("macro-size-limit"_id, sources.outermost(call.range),
                      "macros have made more than the limit of {0} MiB of names and strings",
                      limits::MacroMadeBytes >> 20);
    throw Fatal();
  }
  return sources.save(text);
}

} // namespace ompc
