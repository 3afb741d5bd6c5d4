// Byte-order marks, trigraphs, and files that are not UTF-8 text at all.
#include "frontend/preprocess/tokens/SourceText.h"

#include <llvm/Support/ConvertUTF.h>

namespace ompc {

using llvm::StringRef;

static std::string replaceTrigraphs(StringRef text) {
  constexpr StringRef Endings = "=(/)'<!>-", Meanings = "#[\\]^{|}~";
  std::string replaced;
  while (!text.empty()) {
    bool mayBeTrigraph = text.size() > 2 && text.starts_with("??");
    size_t trigraph = mayBeTrigraph ? Endings.find(text[2]) : StringRef::npos;
    replaced += trigraph == StringRef::npos ? text.front() : Meanings[trigraph];
    text = text.drop_front(trigraph == StringRef::npos ? 1 : 3);
  }
  return replaced;
}

StringRef prepareText(std::unique_ptr<llvm::MemoryBuffer> contents, bool hasTrigraphs,
                      SourceManager &sources) {
  StringRef text = sources.keep(std::move(contents));
  text.consume_front("\xEF\xBB\xBF");
  return hasTrigraphs && text.contains("??") ? sources.save(replaceTrigraphs(text)) : text;
}

void checkIsText(const SourceFile &file, Diagnostics &diagnostics) {
  size_t null = file.text.find('\0');
  // Without a mark, UTF-16 shows by a null in each of its first ASCII characters.
  bool isUtf16 = llvm::hasUTF16ByteOrderMark({file.text.data(), file.text.size()}) ||
                 (null < 2 && file.text.substr(null + 2).starts_with('\0'));
  if (isUtf16)
    diagnostics.error("utf16-source"_id, {{file.start}},
                      "this file is saved as UTF-16 or UTF-32; save it as UTF-8");
  else if (null != StringRef::npos)
    diagnostics.error("null-character"_id, {{uint32_t(file.start + null)}},
                      "null character; this is a binary or damaged file, not C source text");
  else
    return;
  throw Fatal();
}

} // namespace ompc
