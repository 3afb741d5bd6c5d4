// Writes tokens back as text, for -E.
#pragma once

#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

/// The text scans to the same tokens again, and with line markers, on the same lines.
class TextPrinter {
public:
  TextPrinter(llvm::raw_ostream &out, bool withLineMarkers, SourceManager &sources,
              Diagnostics &diagnostics)
      : out(out), withLineMarkers(withLineMarkers), sources(sources), diagnostics(diagnostics) {}

  /// Names a file even if no token comes from it, for tools that learn dependencies from markers.
  void announce(llvm::StringRef path, bool isSystemHeader);
  void print(const Token &token);
  void endLine();

private:
  void startLine(SourceLocation location);
  void printMarker(Position position, bool isSystemHeader);
  bool wouldMerge(const Token &token);

  llvm::raw_ostream &out;
  bool withLineMarkers;
  SourceManager &sources;
  Diagnostics &diagnostics;

  /// Where a reader of the output believes itself to be.
  std::string file;
  unsigned line = 0;
  bool isLineEmpty = true, isInPragma = false;
  Token previous;
};

} // namespace ompc
