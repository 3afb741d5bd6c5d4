// OpenMP's pragmas and `pack` go on to the parser. The rest end here: obeyed, accepted or reported.
#include "frontend/preprocess/directives/PragmaHandler.h"

#include "frontend/preprocess/macros/Substitution.h"
#include "frontend/preprocess/tokens/Literals.h"

namespace ompc {

using llvm::ArrayRef, llvm::is_contained, llvm::StringRef;
using enum TokenKind;

namespace {

// clang-format off
/// Hints to an optimiser or an editor. A program means the same without them.
constexpr StringRef Hints[] = {
    "STDC", "unroll", "nounroll", "unroll_and_jam", "nounroll_and_jam", "ivdep", "vector",
    "novector", "loop_count", "region", "endregion", "mark"};
/// The same, after `GCC` or `clang`.
constexpr StringRef VendorHints[] = {
    "unroll", "nounroll", "ivdep", "novector", "loop", "optimize", "target", "push_options",
    "pop_options", "reset_options", "visibility", "dependency"};
/// These would change what the program does.
constexpr StringRef Unsupported[] = {
    "weak", "redefine_extname", "scalar_storage_order", "ms_struct"};
/// Directives that people write without their `omp`.
constexpr StringRef OpenMPWords[] = {
    "parallel", "target", "teams", "distribute", "for", "critical", "atomic", "barrier", "single",
    "sections", "task", "declare"};
// clang-format on

bool isSlipForOmp(StringRef word) {
  return word.starts_with_insensitive("omp") || word.equals_insensitive("openmp") ||
         word.edit_distance_insensitive("omp", true, 2) == 1 ||
         is_contained({"opm", "mop"}, word.lower());
}

/// C11 6.10.9p1.
std::string destringize(StringRef literal) {
  std::string text;
  StringRef rest = literal.split('"').second.drop_back();
  for (; !rest.empty(); rest = rest.drop_front()) {
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\"))
      rest = rest.drop_front();
    text += rest.front();
  }
  return text;
}

} // namespace

std::vector<Token> PragmaHandler::handle(const Token &first) {
  try {
    Pragma pragma = first.is(PragmaOther) ? readDirective(first) : readOperator(first);
    const Token &name = pragma.words.front();
    if (name.isWord("omp") && openMP)
      return handOn(PragmaOmp, pragma);
    if (name.isWord("pack"))
      return handOn(PragmaPack, pragma);
    if (name.is(EndOfLine) || obeyMacroOrFilePragma(pragma.words))
      return {};
    if (keepsEverything)
      return handOn(PragmaOther, pragma);
    if (!name.isWord("omp"))
      obeyOtherPragma(pragma.words);
  } catch (Reported) {
    // Nothing takes the place of a malformed pragma.
  }
  return {};
}

PragmaHandler::Pragma PragmaHandler::readDirective(const Token &directive) {
  SourceLocation text{uint32_t(directive.range.end.offset - directive.text.size())};
  return {{directive.range.begin, text},
          Scanner(directive.text, text, sources, diagnostics).restOfLine()};
}

Token PragmaHandler::readOperand(TokenKind kind, const Token &keyword) {
  Token token = expander.next();
  if (token.is(kind))
    return token;
  expander.putBack(token);
  diagnostics.error("malformed-pragma"_id, keyword.range,
                    "_Pragma takes one string literal in parentheses");
  diagnostics.muteLine(keyword.range.begin);
  throw Reported();
}

PragmaHandler::Pragma PragmaHandler::readOperator(const Token &keyword) {
  readOperand(LeftParen, keyword);
  Token literal = readOperand(String, keyword);
  SourceRange whole = keyword.range.through(readOperand(RightParen, keyword).range);
  StringRef text = sources.save(destringize(literal.text));

  // The words are located inside the literal if they are spelt there, and else in a made-up file.
  SourceLocation start = literal.range.begin;
  const SourceFile &file = sources.file(start);
  if (file.text.substr(start.offset + 1 - file.start).starts_with(text) &&
      file.text.substr(start.offset - file.start).starts_with('"')) {
    ++start.offset;
  } else {
    start.offset = sources.addFile("<_Pragma>", text).start;
    start.expansion = sources.addExpansion({keyword.text, whole});
  }
  return {keyword.range, Scanner(text, start, sources, diagnostics).restOfLine()};
}

std::vector<Token> PragmaHandler::handOn(TokenKind kind, const Pragma &pragma) {
  const Token &name = pragma.words.front();
  ArrayRef<Token> operands = ArrayRef(pragma.words).drop_front();
  // OpenMP 5.2, 3.1: the tokens after `omp` are subject to macro replacement.
  Line tokens = kind == PragmaOther ? operands.vec() : expander.expandLine(operands);
  tokens.insert(tokens.begin(), {.kind = kind,
                                 .startsLine = true,
                                 .text = name.text,
                                 .range = pragma.introducer.through(name.range)});
  SourceLocation end = pragma.words[pragma.words.size() - 2].range.end;
  tokens.back() = {.kind = PragmaEnd, .range = {end, end}};
  return tokens;
}

/// The pragmas that steer the preprocessor itself, and so leave no trace in -E's output.
bool PragmaHandler::obeyMacroOrFilePragma(ArrayRef<Token> words) {
  StringRef name = words[0].text;
  bool isVendors = name == "GCC" || name == "clang";
  if (name == "once") {
    files.neverIncludeAgain();
  } else if (name == "push_macro") {
    macros.push(stringOperand(words));
  } else if (name == "pop_macro") {
    macros.pop(stringOperand(words));
  } else if (isVendors && words[1].isWord("poison")) {
    for (const Token &word : words.drop_front(2).drop_back())
      directives.poison(word.text);
  } else if (isVendors && words[1].isWord("system_header")) {
    SourceLocation here = sources.outermost(words[1].range).begin;
    Position position = sources.position(here);
    if (sources.file(here).includedAt)
      sources.addLineMark(here, position.file, position.line, true);
  } else {
    return false;
  }
  return true;
}

void PragmaHandler::obeyOtherPragma(ArrayRef<Token> words) {
  const Token &name = words.front();
  if (name.text == "GCC" || name.text == "clang") {
    obeyVendorPragma(words);
  } else if (name.text == "message") {
    // A message is no fault, so -Werror leaves it alone.
    diagnostics.options.isError.try_emplace("pragma-messages", false);
    diagnostics.warn("pragma-messages"_id, name.range, "{0}", stringOperand(words));
  } else if (is_contained(Unsupported, name.text)) {
    diagnostics.error("unsupported-pragma"_id, name.range, "'#pragma {0}' is not supported",
                      name.text);
  } else if (!is_contained(Hints, name.text)) {
    reportUnknown(words);
  }
}

void PragmaHandler::obeyVendorPragma(ArrayRef<Token> words) {
  const Token &name = words[1];
  if (name.text == "diagnostic")
    setDiagnostic(words.drop_front(2));
  else if (name.text == "warning")
    diagnostics.warn("pragma-messages"_id, name.range, "{0}", stringOperand(words.drop_front()));
  else if (name.text == "error")
    diagnostics.error("error-directive"_id, name.range, "{0}", stringOperand(words.drop_front()));
  else if (!is_contained(VendorHints, name.text))
    reportUnknown(words);
}

void PragmaHandler::setDiagnostic(ArrayRef<Token> words) {
  const Token &action = words.front();
  WarningRegions &regions = diagnostics.warningRegions;
  if (action.text == "push")
    return regions.push();
  if (action.text == "pop")
    return regions.pop(action.range);
  if (!is_contained({"ignored", "warning", "error", "fatal"}, action.text)) {
    diagnostics.warn("unknown-pragmas"_id, action.range,
                     "expected 'push', 'pop', 'ignored', 'warning' or 'error'");
    return;
  }
  WarningLevel level = action.text == "ignored"   ? WarningLevel::Ignored
                       : action.text == "warning" ? WarningLevel::Warning
                                                  : WarningLevel::Error;
  std::string flag = stringOperand(words);
  regions.set(action.range, StringRef(flag).substr(StringRef("-W").size()), level);
}

/// The value of `"text"` or `("text")` after the first word.
std::string PragmaHandler::stringOperand(ArrayRef<Token> words) {
  Line expanded = expander.expandLine(words.drop_front());
  ArrayRef<Token> pieces = ArrayRef(expanded).drop_back();
  if (pieces.size() > 2 && pieces.front().is(LeftParen) && pieces.back().is(RightParen))
    pieces = pieces.drop_front().drop_back();
  if (pieces.empty() || !llvm::all_of(pieces, [](const Token &piece) { return piece.is(String); }))
    throw diagnostics.error("malformed-pragma"_id, words.front().range,
                            "expected a string literal after '{0}'", words.front().text);
  return decodeString(pieces, diagnostics).bytes();
}

/// Ignoring a misspelt OpenMP directive would silently give a serial program.
void PragmaHandler::reportUnknown(ArrayRef<Token> words) {
  const Token &name = words.front();
  if (openMP && isSlipForOmp(name.text))
    diagnostics.error("misspelt-omp"_id, name.range, "unknown pragma '{0}'; did you mean 'omp'?",
                      name.text);
  else if (openMP && is_contained(OpenMPWords, name.text))
    diagnostics.error("misspelt-omp"_id, name.range,
                      "unknown pragma '{0}'; did you mean 'omp {0}'?", name.text);
  else
    diagnostics.warn("unknown-pragmas"_id, name.range, "unknown pragma '{0}' is ignored",
                     spell(words.take_front(name.text == "GCC" || name.text == "clang" ? 2 : 1)));
}

} // namespace ompc
