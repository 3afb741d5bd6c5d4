// Tables of characters beyond ASCII, and the messages that name the cause of a stray one.
#include "frontend/preprocess/tokens/Characters.h"

#include "frontend/source/Unicode.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

using llvm::StringRef;
using enum TokenKind;

namespace {

struct CodePointRange {
  uint32_t first, last;
};

/// C11 annex D.1.
constexpr CodePointRange NameCharacters[] = {
    {0xA8, 0xA8},      {0xAA, 0xAA},     {0xAF, 0xAF},     {0xB2, 0xB5},     {0xB7, 0xBA},
    {0xBC, 0xBE},      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},   {0x1681, 0x180D},
    {0x180F, 0x1FFF},  {0x203F, 0x2040}, {0x2054, 0x2054}, {0x2070, 0x218F}, {0x2460, 0x24FF},
    {0x2776, 0x2793},  {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF}, {0x3004, 0x3007}, {0x3021, 0x302F},
    {0x3031, 0xD7FF},  {0xF900, 0xFD3D}, {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xFFFD},
    {0x10000, 0xEFFFD}};

constexpr CodePointRange UnusualSpaces[] = {{0xA0, 0xA0},     {0xAD, 0xAD},     {0x2000, 0x200F},
                                            {0x2028, 0x202F}, {0x205F, 0x206F}, {0x3000, 0x3000},
                                            {0xFEFF, 0xFEFF}};

bool contains(llvm::ArrayRef<CodePointRange> ranges, uint32_t codePoint) {
  return llvm::any_of(ranges, [&](CodePointRange range) {
    return range.first <= codePoint && codePoint <= range.last;
  });
}

/// A token of the same place that the parser will take without complaint.
Token standIn(Token stray, char meant) {
  stray.kind = meant == '"' ? String : meant == '\'' ? Character : Minus;
  stray.text = meant == '"' ? "\"\"" : meant == '\'' ? "' '" : "-";
  return stray;
}

std::optional<Token> explainStray(const Token &stray, Diagnostics &diagnostics) {
  if (stray.is(Hash) || stray.is(HashHash)) {
    diagnostics.error("stray-hash"_id, stray.range,
                      "stray '{0}'; a directive must be the first thing on its line", stray.text);
    return std::nullopt;
  }
  StringRef unprefixed = stray.text.drop_while(llvm::isAlnum);
  if (unprefixed.starts_with('"') || unprefixed.starts_with('\'')) {
    diagnostics.error("unterminated-literal"_id, stray.range,
                      "missing terminating {0} character on this line", unprefixed.front());
    return standIn(stray, unprefixed.front());
  }

  std::optional<Utf8Character> character = decodeUtf8(stray.text);
  uint32_t codePoint = character ? character->codePoint : fromWindows1252(stray.text.front());
  char meant = asciiLookalike(codePoint);
  if (meant == '"' || meant == '\'') {
    diagnostics.error("typographic-quote"_id, stray.range,
                      "typographic quote {0} (U+{1:X-4}); C needs the straight quote {2}",
                      encodeUtf8(codePoint), codePoint, meant);
    return standIn(stray, meant);
  }
  if (meant) {
    diagnostics.error("lookalike-character"_id, stray.range,
                      "'{0}' (U+{1:X-4}) only looks like '{2}'; retype it", encodeUtf8(codePoint),
                      codePoint, meant);
    return meant == '-' ? std::optional(standIn(stray, meant)) : std::nullopt;
  }
  if (!character)
    diagnostics.error("invalid-utf8"_id, stray.range,
                      "byte 0x{0:X-2} is not UTF-8; outside comments and strings, the file must be "
                      "saved as UTF-8",
                      codePoint);
  else
    diagnostics.error("stray-character"_id, stray.range, "stray '{0}' in the program", stray.text);
  return std::nullopt;
}

} // namespace

bool isAllowedInName(uint32_t codePoint) {
  return contains(NameCharacters, codePoint) && !isUnusualSpace(codePoint) &&
         !asciiLookalike(codePoint);
}

bool isUnusualSpace(uint32_t codePoint) { return contains(UnusualSpaces, codePoint); }

void reportUnusualSpace(uint32_t codePoint, SourceRange range, Diagnostics &diagnostics) {
  const char *name = codePoint == 0xA0     ? "non-breaking space"
                     : codePoint == 0xFEFF ? "byte-order mark inside the file"
                                           : "invisible Unicode character";
  diagnostics.error("unusual-space"_id, range,
                    "{0} (U+{1:X-4}); delete it or type an ordinary space", name, codePoint);
}

char asciiLookalike(uint32_t codePoint) {
  constexpr uint32_t FullWidthShift = 0xFEE0, MinusSign = 0x2212, GreekQuestionMark = 0x37E,
                     MultiplicationSign = 0xD7, AsteriskOperator = 0x2217;
  if (contains({{0x201C, 0x201F}}, codePoint))
    return '"';
  if (contains({{0x2018, 0x201B}}, codePoint))
    return '\'';
  if (contains({{0x2010, 0x2015}}, codePoint) || codePoint == MinusSign)
    return '-';
  if (codePoint == MultiplicationSign || codePoint == AsteriskOperator)
    return '*';
  if (codePoint == GreekQuestionMark)
    return ';';
  if (contains({{0xFF01, 0xFF5E}}, codePoint) && !llvm::isAlnum(codePoint - FullWidthShift))
    return codePoint - FullWidthShift;
  return 0;
}

uint32_t fromWindows1252(char byte) {
  constexpr uint32_t First = 0x91,
                     Punctuation[] = {0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014};
  uint32_t value = static_cast<unsigned char>(byte);
  return value - First < std::size(Punctuation) ? Punctuation[value - First] : value;
}

std::optional<Token> reportStray(const Token &stray, Diagnostics &diagnostics) {
  std::optional<Token> meant = explainStray(stray, diagnostics);
  diagnostics.muteLine(stray.range.begin);
  return meant;
}

} // namespace ompc
