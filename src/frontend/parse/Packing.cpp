// Reads `pack()`, `pack(n)`, `pack(push [, name] [, n])` and `pack(pop [, name])`.
#include "frontend/parse/Packing.h"

namespace ompc {

bool Packing::obey(llvm::ArrayRef<Token> words) {
  auto take = [&](TokenKind kind) {
    return !words.empty() && words.front().is(kind) ? words.consume_front().text : "";
  };
  if (take(TokenKind::LeftParen).empty())
    return false;
  llvm::StringRef action = take(TokenKind::Identifier);
  take(TokenKind::Comma);
  llvm::StringRef name = take(TokenKind::Identifier);
  take(TokenKind::Comma);
  llvm::StringRef number = take(TokenKind::Number);
  if (take(TokenKind::RightParen).empty() || !words.empty())
    return false;

  if (action == "push") {
    saved.emplace_back(name, limit);
  } else if (action == "pop") {
    while (!saved.empty() && !name.empty() && saved.back().first != name)
      saved.pop_back();
    if (saved.empty())
      return false;
    limit = saved.back().second;
    saved.pop_back();
  } else if (action.empty()) {
    limit = 0;
  } else {
    return false;
  }
  unsigned wanted = limit;
  if (!number.empty() &&
      (number.getAsInteger(0, wanted) || !llvm::is_contained({0U, 1U, 2U, 4U, 8U, 16U}, wanted)))
    return false;
  limit = wanted;
  return true;
}

void Packing::apply(llvm::ArrayRef<Token> words, SourceRange range, Diagnostics &diagnostics) {
  if (!obey(words))
    diagnostics.error(
        "pragma-pack"_id, range,
        "'#pragma pack' takes (), (n), (push, n) or, after a push, (pop); n is 1, 2, 4, 8 or 16");
}

} // namespace ompc
