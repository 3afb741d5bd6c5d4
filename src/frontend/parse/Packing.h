// The state of `#pragma pack`, which may change between any two tokens.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"

namespace ompc {

class Packing {
public:
  /// `words` are the tokens after `pack`.
  void apply(llvm::ArrayRef<Token> words, SourceRange range, Diagnostics &diagnostics);
  /// The most that a member is aligned to, or 0.
  unsigned current() const { return limit; }

private:
  bool obey(llvm::ArrayRef<Token> words);

  unsigned limit = 0;
  /// Each with the name that it was pushed under, if any.
  std::vector<std::pair<llvm::StringRef, unsigned>> saved;
};

} // namespace ompc
