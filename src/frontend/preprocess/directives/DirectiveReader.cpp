// Tells directives from text, and obeys all but the conditional ones.
#include "frontend/preprocess/directives/DirectiveReader.h"

#include "frontend/preprocess/macros/Substitution.h"
#include "frontend/preprocess/tokens/Literals.h"

namespace ompc {

using llvm::ArrayRef, llvm::StringRef;
using enum TokenKind;

Token DirectiveReader::next() {
  while (true) {
    OpenFile &file = files.top();
    Token token = file.scanner.next();
    if (token.is(EndOfFile)) {
      if (!file.conditionals.empty()) {
        diagnostics.error("unterminated-conditional"_id, file.conditionals.back().opening,
                          "this conditional has no #endif");
        throw Fatal();
      }
      if (!files.leave())
        return token;
      continue;
    }

    file.unconditionalItems += file.conditionals.empty();
    if (!token.is(Hash) || !token.startsLine) {
      checkNotPoisoned(token);
      return token;
    }
    Token name = file.scanner.nextInLine();
    if (name.isWord("pragma"))
      return pragmaToken(token, name);
    try {
      obey(name);
    } catch (Reported) {
      // The line has been read, so the next one can be.
    }
  }
}

void DirectiveReader::obey(const Token &name) {
  using Handler = void (DirectiveReader::*)(const Token &, const Line &);
  static const llvm::StringMap<Handler> handlers = {
      {"define", &DirectiveReader::define},          {"undef", &DirectiveReader::undefine},
      {"include", &DirectiveReader::include},        {"include_next", &DirectiveReader::include},
      {"if", &DirectiveReader::openConditional},     {"ifdef", &DirectiveReader::openConditional},
      {"ifndef", &DirectiveReader::openConditional}, {"elif", &DirectiveReader::endTakenBranch},
      {"elifdef", &DirectiveReader::endTakenBranch}, {"elifndef", &DirectiveReader::endTakenBranch},
      {"else", &DirectiveReader::endTakenBranch},    {"endif", &DirectiveReader::closeConditional},
      {"line", &DirectiveReader::setLine},           {"error", &DirectiveReader::reportMessage},
      {"warning", &DirectiveReader::reportMessage},  {"ident", &DirectiveReader::ignore}};

  if (name.is(EndOfLine))
    return;
  Line line = scanner().restOfLine(name.text.starts_with("include"));
  if (Handler handler = handlers.lookup(name.text))
    return (this->*handler)(name, line);
  if (name.is(Number)) {
    line.insert(line.begin(), name);
    return setLine(name, line);
  }

  std::vector<StringRef> names(handlers.keys().begin(), handlers.keys().end());
  names.push_back("pragma");
  diagnostics.error("unknown-preprocessor-directive"_id, name.range,
                    "unknown preprocessor directive '#{0}'{1}", name.text,
                    name.text == "omp" ? "; did you mean '#pragma omp'?"
                                       : didYouMean(name.text, names));
}

Token DirectiveReader::pragmaToken(const Token &hash, const Token &name) {
  SourceLocation end = scanner().restOfLine().back().range.end;
  const SourceFile &file = sources.file(end);
  return {.kind = PragmaOther,
          .startsLine = true,
          .text = file.text.slice(name.range.end.offset - file.start, end.offset - file.start),
          .range = {hash.range.begin, end}};
}

void DirectiveReader::warnOfExtraTokens(const Token &name, ArrayRef<Token> rest) {
  if (!rest.front().is(EndOfLine))
    diagnostics.warn("extra-tokens"_id, rest.front().range.through(rest.drop_back().back().range),
                     "extra tokens at the end of #{0} are ignored", name.text);
}

void DirectiveReader::checkNotPoisoned(const Token &token) {
  if (!poisoned.empty() && poisoned.contains(token.text))
    diagnostics.error("poisoned-name"_id, token.range, "'{0}' is forbidden by '#pragma GCC poison'",
                      token.text);
}

void DirectiveReader::define(const Token &, const Line &line) {
  for (const Token &token : line)
    checkNotPoisoned(token);
  macros.define(parseMacro(line, diagnostics));
}

void DirectiveReader::undefine(const Token &name, const Line &line) {
  checkMacroName(line.front(), diagnostics);
  warnOfExtraTokens(name, ArrayRef(line).drop_front());
  macros.undefine(line.front().text);
}

void DirectiveReader::include(const Token &name, const Line &line) {
  Line expanded = expander.expandLine(line);
  ArrayRef<Token> rest = expanded;
  HeaderRequest request;
  try {
    request = readHeaderName(rest, diagnostics);
  } catch (Reported) {
    throw Fatal(); // As for a header that is not found.
  }
  request.isNext = name.text == "include_next";
  warnOfExtraTokens(name, rest);
  files.include(request);
}

/// `#line 12 "file"`, or the marker `# 12 "file" 3` that -E writes, where 3 means a system header.
void DirectiveReader::setLine(const Token &name, const Line &line) {
  bool isMarker = name.is(Number);
  Line expanded = isMarker ? line : expander.expandLine(line);
  ArrayRef<Token> rest = expanded;
  unsigned number = 0;
  if (rest.front().text.getAsInteger(10, number) || number > INT32_MAX)
    throw diagnostics.error("malformed-line"_id, rest.front().range,
                            "expected a line number of at most {0}", INT32_MAX);
  rest.consume_front();

  std::string file = sources.position(name.range.begin).file.str();
  if (rest.front().text.starts_with('"') && rest.front().is(String))
    file = decodeString(rest.consume_front(), diagnostics).bytes();
  else if (!rest.front().is(EndOfLine))
    throw diagnostics.error("malformed-line"_id, rest.front().range,
                            "expected a file name in double quotes after the line number");

  bool isSystemHeader = sources.isInSystemHeader(name.range.begin);
  if (isMarker)
    isSystemHeader = llvm::any_of(rest, [](const Token &flag) { return flag.text == "3"; });
  else
    warnOfExtraTokens(name, rest);
  sources.addLineMark(scanner().nextLineStart(), file, number, isSystemHeader);
}

void DirectiveReader::reportMessage(const Token &name, const Line &line) {
  if (name.text == "warning") {
    diagnostics.warn("cpp"_id, name.range, "#warning {0}", spell(line));
    return;
  }
  // A system header that refuses to be included is the fault of the line that includes it.
  SourceLocation place = name.range.begin;
  while (sources.isInSystemHeader(place) && sources.file(place).includedAt)
    place = sources.file(place).includedAt;
  bool isInHeader = place != name.range.begin;
  diagnostics.error("error-directive"_id, isInHeader ? SourceRange{place} : name.range, "{0}{1}",
                    isInHeader ? "" : "#error ", spell(line));
  if (isInHeader)
    throw Fatal();
}

} // namespace ompc
