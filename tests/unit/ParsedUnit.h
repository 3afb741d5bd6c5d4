// Runs the front end over a text, for tests that look at the AST.
#pragma once

#include "frontend/ast/TranslationUnit.h"
#include "frontend/parse/Parse.h"
#include "frontend/preprocess/Preprocessor.h"

#include <doctest/doctest.h>

namespace ompc {

/// The text must get no diagnostic.
class ParsedUnit {
public:
  explicit ParsedUnit(const std::string &text) {
    std::string messages;
    llvm::raw_string_ostream out(messages);
    Diagnostics diagnostics(sources, out);
    PreprocessorOptions options;
    Preprocessor preprocessor(llvm::MemoryBuffer::getMemBufferCopy(text, "test.c"), options,
                              sources, diagnostics);
    parse(preprocessor, unit, diagnostics);
    REQUIRE(messages == "");
  }

  /// The variable or function that was declared last.
  template <class Symbol = VarDecl> const Symbol &last() const {
    return *cast<Symbol>(*llvm::find_if(llvm::reverse(unit.symbols), llvm::IsaPred<Symbol>));
  }

  SourceManager sources;
  TranslationUnit unit;
};

} // namespace ompc
