// UTF-8, one character at a time.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <optional>
#include <string>

namespace ompc {

struct Utf8Character {
  uint32_t codePoint;
  size_t size;
};

/// The first character of a text that is not empty, if it is valid UTF-8.
inline std::optional<Utf8Character> decodeUtf8(llvm::StringRef text) {
  const llvm::UTF8 *next = text.bytes_begin();
  llvm::UTF32 codePoint = 0;
  if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &codePoint, llvm::strictConversion))
    return std::nullopt;
  return Utf8Character{codePoint, size_t(next - text.bytes_begin())};
}

inline std::string encodeUtf8(uint32_t codePoint) {
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = bytes;
  llvm::ConvertCodePointToUTF8(codePoint, end);
  return {bytes, end};
}

} // namespace ompc
