// Obeys the lines that start with `#` (C11 6.10), and hands on the tokens of the other lines.
#pragma once

#include "frontend/preprocess/directives/FileStack.h"
#include "frontend/preprocess/macros/MacroExpander.h"

namespace ompc {

class DirectiveReader {
public:
  DirectiveReader(FileStack &files, MacroTable &macros, MacroExpander &expander,
                  SourceManager &sources, Diagnostics &diagnostics)
      : files(files), macros(macros), expander(expander), sources(sources),
        diagnostics(diagnostics) {}

  /// A whole `#pragma` line is one PragmaOther, whose text is what follows the word `pragma`. So it
  /// passes unharmed through a macro's arguments, and takes effect where it comes out.
  Token next();

  /// `#pragma GCC poison`: from now on the name is an error.
  void poison(llvm::StringRef name) { poisoned.insert(name); }

private:
  void obey(const Token &name);
  Token pragmaToken(const Token &hash, const Token &name);
  void warnOfExtraTokens(const Token &name, llvm::ArrayRef<Token> rest);
  void checkNotPoisoned(const Token &token);

  void define(const Token &name, const Line &line);
  void undefine(const Token &name, const Line &line);
  void include(const Token &name, const Line &line);
  void setLine(const Token &name, const Line &line);
  void reportMessage(const Token &name, const Line &line);
  void ignore(const Token &, const Line &) {}

  void openConditional(const Token &name, const Line &line);
  void endTakenBranch(const Token &name, const Line &line);
  void closeConditional(const Token &name, const Line &line);
  Conditional &innermostConditional(const Token &name);
  bool entersBranch(const Token &name, const Line &line);
  bool isTrue(const Token &name, const Line &line);
  void skipBranches();

  Scanner &scanner() { return files.top().scanner; }

  FileStack &files;
  MacroTable &macros;
  MacroExpander &expander;
  SourceManager &sources;
  Diagnostics &diagnostics;
  llvm::DenseSet<llvm::StringRef> poisoned;
};

} // namespace ompc
