// Measures characters as a terminal shows them, to put the caret in the right column.
#include "frontend/source/Snippet.h"

#include "frontend/source/Unicode.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>

namespace ompc {

using llvm::StringRef;

namespace {

constexpr size_t TabWidth = 8;
constexpr size_t LongestLine = 160;

struct Glyph {
  std::string shown;
  size_t bytes, columns;
};

Glyph firstGlyph(StringRef text) {
  std::optional<Utf8Character> character = decodeUtf8(text);
  if (!character)
    return {llvm::formatv("<{0:X-2}>", unsigned{text.bytes_begin()[0]}), 1, 4};
  StringRef bytes = text.take_front(character->size);
  int columns = llvm::sys::unicode::columnWidthUTF8(bytes);
  if (columns >= 0 && !llvm::sys::unicode::isFormatting(character->codePoint))
    return {bytes.str(), bytes.size(), size_t(columns)};
  std::string name = llvm::formatv("<U+{0:X-4}>", character->codePoint);
  return {name, bytes.size(), name.size()};
}

/// Steps back to the first byte of a UTF-8 character.
size_t characterStart(StringRef line, size_t index) {
  for (int step = 0; step < 3 && index > 0 && (line[index] & 0xC0) == 0x80; ++step)
    --index;
  return index;
}

} // namespace

Snippet drawSnippet(StringRef line, size_t begin, size_t end) {
  begin = std::min(begin, line.size());
  size_t index = 0;
  if (line.size() > LongestLine && begin > LongestLine / 2)
    index = characterStart(line, begin - LongestLine / 2);
  size_t stop = std::min(line.size(), index + LongestLine);

  Snippet snippet = index > 0 ? Snippet{"...", "   "} : Snippet{};
  size_t caret = std::string::npos;
  while (index < stop) {
    size_t toTabStop = TabWidth - snippet.marks.size() % TabWidth;
    Glyph glyph = line[index] == '\t' ? Glyph{std::string(toTabStop, ' '), 1, toTabStop}
                                      : firstGlyph(line.substr(index));
    if (index <= begin && begin < index + glyph.bytes)
      caret = snippet.marks.size();
    snippet.text += glyph.shown;
    snippet.marks.append(glyph.columns, index >= begin && index < end ? '~' : ' ');
    index += glyph.bytes;
  }
  if (index < line.size())
    snippet.text += "...";

  snippet.marks.replace(std::min(caret, snippet.marks.size()), 1, "^");
  snippet.marks.resize(snippet.marks.find_last_not_of(' ') + 1);
  return snippet;
}

std::string printable(StringRef text) {
  std::string result;
  while (!text.empty()) {
    bool isLayout = text.front() == '\n' || text.front() == '\t';
    Glyph glyph = isLayout ? Glyph{{text.front()}, 1} : firstGlyph(text);
    result += glyph.shown;
    text = text.drop_front(glyph.bytes);
  }
  return result;
}

} // namespace ompc
