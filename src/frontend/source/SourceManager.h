// Owns the text of every file, and says what a SourceLocation means.
#pragma once

#include "frontend/source/SourceLocation.h"

#include <llvm/ADT/StringRef.h>

#include <string>

namespace ompc {

/// A place as the user counts it: from 1, and obeying #line.
struct Position {
  llvm::StringRef file;
  unsigned line = 0, column = 0;
};

class SourceManager {
public:
  /// For text from a macro's body, these three speak of the outermost use of the macro.
  Position position(SourceLocation location) const;
  llvm::StringRef lineText(SourceLocation location) const;
  bool isInSystemHeader(SourceLocation location) const;

  /// What the user wrote there, on one line.
  std::string text(SourceRange range) const;
};

} // namespace ompc
