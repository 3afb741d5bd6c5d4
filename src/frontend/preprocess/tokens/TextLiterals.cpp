// Character constants and string literals (C11 6.4.4.4, 6.4.5): prefixes, escapes and encodings.
#include "frontend/preprocess/tokens/Literals.h"

#include "frontend/source/Unicode.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace ompc {

using llvm::StringRef;

namespace {

StringRef prefixOf(const Token &token) { return token.text.take_while(llvm::isAlnum); }

Encoding encodingOf(const Token &token) {
  return llvm::StringSwitch<Encoding>(prefixOf(token))
      .Case("u8", Encoding::Utf8)
      .Case("u", Encoding::Utf16)
      .Case("U", Encoding::Utf32)
      .Case("L", Encoding::Wide)
      .Default(Encoding::Plain);
}

unsigned unitBits(Encoding encoding) {
  if (encoding == Encoding::Plain || encoding == Encoding::Utf8)
    return 8;
  return encoding == Encoding::Utf16 ? 16 : 32;
}

/// Turns what stands between a token's quotes into code units.
class TextReader {
public:
  TextReader(const Token &token, StringLiteral &literal, Diagnostics &diagnostics)
      : token(token), diagnostics(diagnostics), units(literal.units),
        bits(unitBits(literal.encoding)),
        rest(token.text.drop_front(prefixOf(token).size() + 1).drop_back()) {}

  void read() {
    while (!rest.empty()) {
      characterStart = rest.begin();
      if (rest.consume_front("\\"))
        readEscape();
      else if (bits == 8)
        units.push_back(take(1).bytes_begin()[0]); // Bytes pass unchanged, whatever they encode.
      else
        readWideCharacter();
    }
  }

private:
  StringRef take(size_t count) {
    StringRef taken = rest.take_front(count);
    rest = rest.substr(count);
    return taken;
  }

  StringRef takeDigits(bool (*isDigit)(char), size_t atMost) {
    return take(rest.take_front(atMost).take_while(isDigit).size());
  }

  StringRef character() const { return {characterStart, size_t(rest.begin() - characterStart)}; }

  /// The character in hand; or the whole token, if that is not spelt as it reads.
  SourceRange range() const {
    auto [begin, end] = token.range;
    if (end.offset - begin.offset != token.text.size())
      return token.range;
    begin.offset += characterStart - token.text.begin();
    end.offset = begin.offset + character().size();
    return {begin, end};
  }

  void appendCodePoint(uint32_t codePoint) {
    if (bits == 8) {
      for (unsigned char byte : encodeUtf8(codePoint))
        units.push_back(byte);
    } else if (bits == 16 && codePoint > 0xFFFF) {
      units.push_back(0xD800 + ((codePoint - 0x10000) >> 10));
      units.push_back(0xDC00 + (codePoint & 0x3FF));
    } else {
      units.push_back(codePoint);
    }
  }

  void readWideCharacter() {
    std::optional<Utf8Character> decoded = decodeUtf8(rest);
    take(decoded ? decoded->size : 1);
    if (!decoded)
      throw diagnostics.error("wide-literal-encoding"_id, range(),
                              "a wide literal must be written in UTF-8; save the file as UTF-8");
    appendCodePoint(decoded->codePoint);
  }

  void readEscape() {
    auto isOctalDigit = [](char c) { return c >= '0' && c <= '7'; };
    if (isOctalDigit(rest.front()))
      return readCodeUnit(takeDigits(isOctalDigit, 3), 8);
    if (rest.consume_front("x"))
      return readCodeUnit(takeDigits(llvm::isHexDigit, StringRef::npos), 16);
    if (rest.consume_front("u"))
      return readUniversalName(4);
    if (rest.consume_front("U"))
      return readUniversalName(8);

    constexpr StringRef Letters = "abfnrtveE\\'\"?", Meanings = "\a\b\f\n\r\t\v\33\33\\'\"?";
    unsigned char letter = take(1).front();
    size_t index = Letters.find(letter);
    if (index == StringRef::npos)
      diagnostics.warn("unknown-escape-sequence"_id, range(),
                       "unknown escape sequence '{0}'; a backslash itself is written '\\\\'",
                       character());
    units.push_back(index == StringRef::npos ? letter : Meanings[index]);
  }

  void readCodeUnit(StringRef digits, unsigned radix) {
    if (digits.empty())
      throw diagnostics.error("incomplete-escape"_id, range(),
                              "'\\x' must be followed by hexadecimal digits");
    uint32_t unit = 0;
    if (digits.getAsInteger(radix, unit) || !llvm::isUIntN(bits, unit))
      throw diagnostics.error("escape-out-of-range"_id, range(),
                              "escape sequence '{0}' does not fit in {1} bits", character(), bits);
    units.push_back(unit);
  }

  void readUniversalName(size_t length) {
    StringRef digits = takeDigits(llvm::isHexDigit, length);
    uint32_t codePoint = 0;
    if (digits.size() < length || digits.getAsInteger(16, codePoint))
      throw diagnostics.error("incomplete-escape"_id, range(),
                              "'{0}' must be followed by {1} hexadecimal digits",
                              character().take_front(2), length);
    if (codePoint > 0x10FFFF || (codePoint >= 0xD800 && codePoint <= 0xDFFF))
      throw diagnostics.error("escape-out-of-range"_id, range(), "'{0}' is no Unicode character",
                              character());
    appendCodePoint(codePoint);
  }

  const Token &token;
  Diagnostics &diagnostics;
  std::vector<uint32_t> &units;
  unsigned bits;
  StringRef rest;
  const char *characterStart = nullptr;
};

/// As in GCC, each byte shifts the earlier ones up, and an int keeps the last four.
int32_t multicharacterValue(llvm::ArrayRef<uint32_t> bytes) {
  uint32_t value = 0;
  for (uint32_t byte : bytes)
    value = value << 8 | byte;
  return value;
}

} // namespace

CharacterLiteral decodeCharacter(const Token &token, Diagnostics &diagnostics) {
  StringLiteral text{encodingOf(token)};
  TextReader(token, text, diagnostics).read();
  const auto &[encoding, units] = text;
  if (units.empty())
    throw diagnostics.error("empty-character"_id, token.range, "empty character constant");

  if (units.size() > 1) {
    if (encoding != Encoding::Plain)
      throw diagnostics.error("character-too-long"_id, token.range,
                              "{0} does not fit in one character of its type", token.text);
    diagnostics.warn("multichar"_id, token.range,
                     "{0} is more than one char; a string needs double quotes", token.text);
    return {encoding, multicharacterValue(units)};
  }
  bool isSigned = encoding == Encoding::Plain || encoding == Encoding::Wide;
  return {encoding, isSigned ? llvm::SignExtend64(units[0], unitBits(encoding)) : units[0]};
}

StringLiteral decodeString(llvm::ArrayRef<Token> pieces, Diagnostics &diagnostics) {
  StringLiteral literal;
  for (const Token &piece : pieces) {
    Encoding encoding = encodingOf(piece);
    if (encoding == Encoding::Plain)
      continue;
    if (literal.encoding != Encoding::Plain && literal.encoding != encoding)
      throw diagnostics.error("mixed-string-prefixes"_id, piece.range,
                              "strings with different prefixes cannot be joined");
    literal.encoding = encoding;
  }
  for (const Token &piece : pieces)
    TextReader(piece, literal, diagnostics).read();
  return literal;
}

} // namespace ompc
