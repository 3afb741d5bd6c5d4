// Gives `#pragma` and `_Pragma` their effect (C11 6.10.6, 6.10.9).
#pragma once

#include "frontend/preprocess/directives/DirectiveReader.h"

namespace ompc {

class PragmaHandler {
public:
  PragmaHandler(const PreprocessorOptions &options, FileStack &files, MacroTable &macros,
                DirectiveReader &directives, MacroExpander &expander)
      : openMP(options.openMP), keepsEverything(options.keepsEverything), files(files),
        macros(macros), directives(directives), expander(expander), sources(expander.sources),
        diagnostics(expander.diagnostics) {}

  static bool startsPragma(const Token &token) {
    return token.is(TokenKind::PragmaOther) || token.isWord("_Pragma");
  }

  /// Reads the pragma that `first` starts, and returns the tokens to hand on in its place.
  std::vector<Token> handle(const Token &first);

private:
  struct Pragma {
    /// The `#pragma` or `_Pragma` itself.
    SourceRange introducer;
    Line words;
  };

  Pragma readDirective(const Token &directive);
  Pragma readOperator(const Token &keyword);
  Token readOperand(TokenKind kind, const Token &keyword);
  std::vector<Token> handOn(TokenKind kind, const Pragma &pragma);

  bool obeyMacroOrFilePragma(llvm::ArrayRef<Token> words);
  void obeyOtherPragma(llvm::ArrayRef<Token> words);
  void obeyVendorPragma(llvm::ArrayRef<Token> words);
  void setDiagnostic(llvm::ArrayRef<Token> words);
  std::string stringOperand(llvm::ArrayRef<Token> words);
  void reportUnknown(llvm::ArrayRef<Token> words);

  bool openMP, keepsEverything;
  FileStack &files;
  MacroTable &macros;
  DirectiveReader &directives;
  MacroExpander &expander;
  SourceManager &sources;
  Diagnostics &diagnostics;
};

} // namespace ompc
