// The scanner proper. `peek` and `advance` hide line splices from the rest.
#include "frontend/preprocess/tokens/Scanner.h"

#include "frontend/preprocess/tokens/Characters.h"
#include "frontend/source/Unicode.h"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace ompc {

using llvm::StringRef;
using enum TokenKind;

namespace {

bool isNewline(char c) { return c == '\n' || c == '\r'; }
bool endsLine(char c) { return isNewline(c) || c == '\0'; }
bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
bool isAsciiWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }

const char *pastNewline(const char *at) { return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1); }

/// Blanks after the backslash are forgiven, since nobody can see them.
const char *pastSplices(const char *at) {
  while (*at == '\\') {
    const char *after = at + 1;
    while (isBlank(*after))
      ++after;
    if (!isNewline(*after))
      break;
    at = pastNewline(after);
  }
  return at;
}

/// A character beyond ASCII, in UTF-8 or as a universal character name.
std::optional<Utf8Character> extendedCharacterAt(const char *at) {
  if (!llvm::isASCII(*at))
    return decodeUtf8({at, strnlen(at, UNI_MAX_UTF8_BYTES_PER_CODE_POINT)});
  if (at[0] != '\\' || (at[1] != 'u' && at[1] != 'U'))
    return std::nullopt;
  size_t size = at[1] == 'u' ? 6 : 10;
  uint32_t codePoint = 0;
  if (strnlen(at, size) < size || StringRef(at + 2, size - 2).getAsInteger(16, codePoint))
    return std::nullopt;
  return Utf8Character{codePoint, size};
}

/// Takes out splices, and gives a name one spelling however its letters were written.
std::string cleaned(StringRef spelt, bool isName) {
  std::string text;
  for (const char *at = spelt.begin(); at < spelt.end(); at = pastSplices(at)) {
    std::optional<Utf8Character> extended = isName ? extendedCharacterAt(at) : std::nullopt;
    text += extended ? encodeUtf8(extended->codePoint) : std::string(1, *at);
    at += extended ? extended->size : 1;
  }
  return text;
}

struct Punctuator {
  StringRef spelling;
  TokenKind kind;
};

/// The punctuators that start with a character, longest first.
llvm::ArrayRef<Punctuator> punctuatorsStartingWith(unsigned char first) {
  static const auto table = [] {
    std::vector<Punctuator> all = {
        {"<:", LeftBracket}, {":>", RightBracket}, {"<%", LeftBrace},
        {"%>", RightBrace},  {"%:", Hash},         {"%:%:", HashHash},
#define PUNCTUATOR(kind, spelling) {spelling, kind},
#include "frontend/preprocess/tokens/Tokens.def"
    };
    llvm::sort(all, [](auto &a, auto &b) { return a.spelling.size() > b.spelling.size(); });
    std::array<std::vector<Punctuator>, 256> byFirst;
    for (const Punctuator &punctuator : all)
      byFirst[punctuator.spelling.front()].push_back(punctuator);
    return byFirst;
  }();
  return table[first];
}

} // namespace

Scanner::Scanner(StringRef text, SourceLocation start, SourceManager &sources,
                 Diagnostics &diagnostics)
    : begin(text.data()), cursor(begin), start(start), sources(sources), diagnostics(diagnostics) {}

char Scanner::peek(unsigned ahead) const {
  const char *at = pastSplices(cursor);
  for (; ahead > 0 && *at; --ahead)
    at = pastSplices(at + 1);
  return *at;
}

void Scanner::advance(size_t count) {
  for (; count > 0; --count) {
    const char *at = pastSplices(cursor);
    needsCleaning |= at != cursor;
    cursor = at + 1;
  }
}

bool Scanner::accept(char expected) {
  if (peek() != expected)
    return false;
  advance();
  return true;
}

SourceLocation Scanner::locationOf(const char *character) const {
  return {uint32_t(start.offset + (character - begin)), start.expansion};
}

SourceLocation Scanner::nextLineStart() const {
  return locationOf(isNewline(*cursor) ? pastNewline(cursor) : cursor);
}

Token Scanner::next() {
  while (true) {
    Token token = nextInLine();
    if (!token.is(EndOfLine))
      return token;
    if (!*cursor)
      return {.kind = EndOfFile, .startsLine = true, .range = token.range};
    ++cursor;
    isAtLineStart = true;
  }
}

Token Scanner::nextInLine() { return scan(false); }

Line Scanner::restOfLine(bool startsWithHeader) {
  Line line = {scan(startsWithHeader)};
  while (!line.back().is(EndOfLine)) {
    bool isHeaderQuery = line.back().is(LeftParen) && line.size() > 1 &&
                         line[line.size() - 2].text.starts_with("__has_include");
    line.push_back(scan(isHeaderQuery));
  }
  return line;
}

bool Scanner::skipToDirective() {
  isSkipping = true;
  Token token = next();
  while (!token.is(EndOfFile) && !(token.is(Hash) && token.startsLine))
    token = next();
  isSkipping = false;
  return token.is(Hash);
}

TokenKind Scanner::kindOfWhole(StringRef text, SourceManager &sources, Diagnostics &diagnostics) {
  Scanner scanner(text, {}, sources, diagnostics);
  TokenKind kind = scanner.scanKind(false);
  return scanner.cursor == text.end() ? kind : Stray;
}

/// Returns whether there were any. A comment counts as one, however many lines it takes.
bool Scanner::skipBlanks() {
  for (bool sawBlank = false;; sawBlank = true) {
    cursor = pastSplices(cursor);
    if (isBlank(*cursor)) {
      ++cursor;
    } else if (*cursor == '/' && peek(1) == '*') {
      skipBlockComment();
    } else if (*cursor == '/' && peek(1) == '/') {
      skipLineComment();
    } else if (llvm::isASCII(*cursor) || !skipUnusualSpace()) {
      return sawBlank;
    }
  }
}

void Scanner::skipLineComment() {
  const char *opening = cursor;
  while (!endsLine(peek()))
    advance();
  const StringRef text(opening, cursor - opening);
  const size_t lineEnd = text.find_first_of("\r\n");
  if (const StringRef next = text.substr(lineEnd).ltrim();
      !isSkipping && !next.empty() && !next.starts_with("//"))
    diagnostics
        .advise("comment"_id, {locationOf(opening), locationOf(opening + lineEnd)},
                "this comment ends in '\\', so it swallows the next line")
        .note({}, "take the backslash away, or put a full stop after it");
}

void Scanner::skipBlockComment() {
  const char *opening = cursor;
  advance(2);
  while (const char *star = std::strchr(cursor, '*')) {
    cursor = star + 1;
    if (accept('/'))
      return;
  }
  diagnostics.error("unterminated-comment"_id, {locationOf(opening), locationOf(opening + 2)},
                    "this comment is never closed with '*/'");
  throw Fatal();
}

/// Text copied from a web page or a slide is full of spaces that only look like spaces.
bool Scanner::skipUnusualSpace() {
  constexpr char Latin1NoBreakSpace = '\xA0';
  std::optional<Utf8Character> character = extendedCharacterAt(cursor);
  if (!character && *cursor == Latin1NoBreakSpace)
    character = {0xA0, 1};
  if (!character || !isUnusualSpace(character->codePoint))
    return false;
  const char *space = std::exchange(cursor, cursor + character->size);
  if (!isSkipping) {
    reportUnusualSpace(character->codePoint, {locationOf(space), locationOf(cursor)}, diagnostics);
    diagnostics.muteLine(locationOf(space));
  }
  return true;
}

Token Scanner::scan(bool mayBeHeader) {
  Token token;
  SourceLocation previousEnd = locationOf(cursor);
  token.followsSpace = skipBlanks() || isAtLineStart;
  token.startsLine = std::exchange(isAtLineStart, false);
  const char *first = cursor;
  needsCleaning = false;
  token.kind = scanKind(mayBeHeader);
  token.text = StringRef(first, cursor - first);
  // What is missing at the end of a line is missing before the comment there.
  token.range = token.is(EndOfLine) ? SourceRange{previousEnd, previousEnd}
                                    : SourceRange{locationOf(first), locationOf(cursor)};
  if (needsCleaning)
    token.text = sources.save(cleaned(token.text, token.is(Identifier)));
  return token;
}

TokenKind Scanner::scanKind(bool mayBeHeader) {
  char first = *cursor;
  if (endsLine(first))
    return EndOfLine;
  if (llvm::isDigit(first) || (first == '.' && llvm::isDigit(peek(1))))
    return scanNumber();
  if (mayBeHeader && (first == '<' || first == '"'))
    return scanQuoted(first == '<' ? '>' : '"', HeaderName);
  if (first == '"' || first == '\'')
    return scanQuoted(first, first == '"' ? String : Character);
  if (isAsciiWordCharacter(first) || acceptWordCharacter())
    return scanWord();
  return scanPunctuator();
}

TokenKind Scanner::scanWord() {
  if (*cursor == 'L' || *cursor == 'u' || *cursor == 'U') {
    unsigned prefix = *cursor == 'u' && peek(1) == '8' ? 2 : 1;
    if (char quote = peek(prefix); quote == '"' || quote == '\'') {
      advance(prefix);
      return scanQuoted(quote, quote == '"' ? String : Character);
    }
  }
  do {
    while (isAsciiWordCharacter(*cursor))
      ++cursor;
  } while (acceptWordCharacter());
  return Identifier;
}

bool Scanner::acceptWordCharacter() {
  const char *at = pastSplices(cursor);
  if (isAsciiWordCharacter(*at)) {
    advance();
    return true;
  }
  std::optional<Utf8Character> extended = extendedCharacterAt(at);
  if (!extended || !isAllowedInName(extended->codePoint))
    return false;
  needsCleaning |= *cursor == '\\';
  cursor = at + extended->size;
  return true;
}

/// A preprocessing number (C11 6.4.8) is looser than a constant: `1.2.3e+x` is one.
TokenKind Scanner::scanNumber() {
  while (true) {
    char c = llvm::toLower(peek());
    if ((c == 'e' || c == 'p') && (peek(1) == '+' || peek(1) == '-'))
      advance(2);
    else if (c == '.' || (c == '\'' && llvm::isAlnum(peek(1))))
      advance();
    else if (!acceptWordCharacter())
      return Number;
  }
}

TokenKind Scanner::scanQuoted(char closing, TokenKind kind) {
  advance();
  while (!endsLine(peek())) {
    if (accept(closing))
      return kind;
    advance(kind != HeaderName && peek() == '\\' && !endsLine(peek(1)) ? 2 : 1);
  }
  // The quote was most likely meant to close before the `);` that ends the line.
  while (StringRef(");, \t").contains(cursor[-1]))
    --cursor;
  return Stray;
}

TokenKind Scanner::scanPunctuator() {
  for (const auto &[spelling, kind] : punctuatorsStartingWith(*cursor)) {
    size_t matched = 1;
    while (matched < spelling.size() && peek(matched) == spelling[matched])
      ++matched;
    if (matched == spelling.size()) {
      advance(matched);
      return kind;
    }
  }
  return scanStray();
}

/// All that stands in typographic quotes is one stray, and so one error.
TokenKind Scanner::scanStray() {
  auto takeCharacter = [&]() -> uint32_t {
    std::optional<Utf8Character> character = extendedCharacterAt(cursor);
    uint32_t codePoint = character ? character->codePoint : fromWindows1252(*cursor);
    cursor += character ? character->size : 1;
    return codePoint;
  };
  char quote = asciiLookalike(takeCharacter());
  if (quote != '"' && quote != '\'')
    return Stray;
  for (bool isClosed = false; !isClosed && !endsLine(peek());) {
    cursor = pastSplices(cursor);
    isClosed = *cursor == quote;
    isClosed |= asciiLookalike(takeCharacter()) == quote;
  }
  return Stray;
}

} // namespace ompc
