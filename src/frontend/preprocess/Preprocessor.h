// Translation phases 1 to 4 (C11 5.1.1.2): turns a file into the tokens that the parser reads.
//
//   Scanner -> DirectiveReader -> MacroExpander -> PragmaHandler -> next()
#pragma once

#include "frontend/preprocess/PreprocessorOptions.h"
#include "frontend/preprocess/tokens/Token.h"
#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

#include <memory>

namespace ompc {

struct Dependency {
  std::string path;
  bool isSystemHeader = false;
};

/// The constructor and `next` report their errors and go on, or throw Fatal.
class Preprocessor {
public:
  /// The buffer's identifier is the file's name.
  Preprocessor(std::unique_ptr<llvm::MemoryBuffer> mainFile, const PreprocessorOptions &options,
               SourceManager &sources, Diagnostics &diagnostics);
  ~Preprocessor();

  /// At the end, EndOfFile for ever. `#pragma omp a b` and `_Pragma("omp a b")` both give
  /// PragmaOmp, a, b, PragmaEnd, with macros expanded; `#pragma pack` likewise.
  Token next();

  /// The headers read so far, each once, in order. The main file is not among them.
  const std::vector<Dependency> &dependencies() const;

  /// -E, or -E -P without line markers. Consumes the tokens. Set `keepsEverything` for it.
  void printText(llvm::raw_ostream &out, bool withLineMarkers);
  /// -E -dM: the macros defined at the end of the file. Consumes the tokens.
  void printMacros(llvm::raw_ostream &out);

private:
  struct Stages;
  std::unique_ptr<Stages> stages;
};

} // namespace ompc
