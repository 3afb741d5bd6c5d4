// Replaces macros in a stream of tokens, and rescans the replacements (C11 6.10.3).
#pragma once

#include "frontend/preprocess/macros/Macro.h"
#include "frontend/preprocess/tokens/Scanner.h"

#include <functional>

namespace ompc {

/// One use of a macro.
struct MacroCall {
  Macro &macro;
  SourceRange range;
  /// As written. There is one for each parameter.
  std::vector<std::vector<Token>> arguments;
  /// `f(a)` gives `f(x, ...)` no variadic argument, while `f(a,)` gives it an empty one.
  bool lacksVariadicArgument = false;
};

/// A replacement goes on a stack, to be read before any more input. Its macro is switched off until
/// the stack has shrunk back below it.
class MacroExpander {
public:
  MacroExpander(std::function<Token()> input, MacroTable &macros, SourceManager &sources,
                Diagnostics &diagnostics);

  Token next();
  /// The next token is read again.
  void putBack(const Token &token) { pending.push_back(token); }
  /// More tokens will come without any more input being read.
  bool hasPending() const { return !pending.empty(); }

  /// Expands a directive's tokens by themselves. A condition keeps the operands of `defined`.
  Line expandLine(llvm::ArrayRef<Token> line, bool isCondition = false);
  /// Expands an argument as if it were the rest of the file (C11 6.10.3.1).
  std::vector<Token> expandArgument(llvm::ArrayRef<Token> argument, const MacroCall &call);

  /// These two keep expansion within its limits, or throw Fatal.
  void countTokens(size_t count, const MacroCall &call);
  llvm::StringRef saveMadeText(llvm::StringRef text, const MacroCall &call);

  SourceManager &sources;
  Diagnostics &diagnostics;

private:
  struct OpenExpansion {
    Macro *macro;
    /// The size of `pending` under its replacement.
    size_t floor;
  };

  Token nextUnexpanded();
  Macro *expandableMacro(Token &token);
  bool expand(Macro &macro, const Token &name);
  bool readArguments(MacroCall &call);
  bool matchArguments(MacroCall &call);
  Token computeBuiltin(const MacroCall &call);
  std::vector<Token> expandAlone(llvm::ArrayRef<Token> tokens, bool isCondition);

  std::function<Token()> input;
  MacroTable &macros;
  /// The next token is the last.
  std::vector<Token> pending;
  std::vector<OpenExpansion> open;

  unsigned argumentDepth = 0, counter = 0;
  uint64_t tokensInThisUse = 0, tokensInAll = 0, madeBytes = 0;
};

} // namespace ompc
