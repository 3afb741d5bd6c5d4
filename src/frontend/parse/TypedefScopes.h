// Which identifiers name types at the parser's present place. C cannot be parsed without knowing:
// `T * x;` is a declaration or a product. The semantic analysis runs a whole declaration behind
// the parser, so this follows the parser's rules as they begin and end.
#pragma once

#include "CParser.h"
#include "frontend/sema/ScopedTable.h"

namespace ompc {

class TypedefScopes {
public:
  void declare(llvm::StringRef name, bool isTypeName);
  void enterRule(antlr4::ParserRuleContext &rule);
  /// After a syntax error, any part of the rule may be missing.
  void exitRule(antlr4::ParserRuleContext &rule);

  bool isDeclared(llvm::StringRef name) const { return names.find(name); }
  bool isTypeName(llvm::StringRef name) const {
    const bool *found = names.find(name);
    return found && *found;
  }
  std::vector<llvm::StringRef> typeNames() const;
  /// Changes whenever an answer might.
  unsigned version() const { return changes; }

private:
  void declareParameters(const CParser::ExternalDeclarationContext &function);

  ScopedTable<bool> names;
  unsigned changes = 1;
};

/// The level of a declarator that holds its name, within any parentheses.
template <class Declarator> const Declarator *innermost(const Declarator *declarator) {
  return declarator->inner ? innermost(declarator->inner) : declarator;
}

} // namespace ompc
