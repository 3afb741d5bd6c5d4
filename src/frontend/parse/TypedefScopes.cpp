// The rules of scope (C11 6.2.1), read off the parse tree while it grows.
#include "frontend/parse/TypedefScopes.h"

#include "frontend/parse/TokenBuffer.h"

namespace ompc {

void TypedefScopes::declare(llvm::StringRef name, bool isTypeName) {
  names.bind(name, isTypeName);
  ++changes;
}

std::vector<llvm::StringRef> TypedefScopes::typeNames() const {
  std::vector<llvm::StringRef> found;
  for (const auto &entry : names.all())
    if (entry.value)
      found.push_back(entry.name);
  return found;
}

static antlr4::ParserRuleContext &parentOf(antlr4::ParserRuleContext &rule) {
  return *static_cast<antlr4::ParserRuleContext *>(rule.parent);
}

static bool opensScope(size_t rule) {
  return rule == CParser::RuleBlock || rule == CParser::RuleForStatement ||
         rule == CParser::RuleParameters;
}

static bool hasTypedefKeyword(const CParser::SpecifiersContext *specifiers) {
  auto isTypedef = [](auto *modifier) { return modifier->start->getType() == CParser::Typedef; };
  return specifiers && (llvm::any_of(specifiers->modifiers, isTypedef) ||
                        (specifiers->type && llvm::any_of(specifiers->type->modifiers, isTypedef)));
}

static const CParser::SpecifiersContext *specifiersOf(antlr4::ParserRuleContext &declaration) {
  if (declaration.getRuleIndex() == CParser::RuleDeclaration)
    return static_cast<CParser::DeclarationContext &>(declaration).common;
  return static_cast<CParser::ExternalDeclarationContext &>(declaration).common;
}

/// The parameter list nearest to the name: `(int a)` in `int (*f(int a))(int b)`.
static const CParser::ParametersContext *
ownParameters(const CParser::DeclaratorContext *declarator) {
  if (auto *inner = declarator->inner ? ownParameters(declarator->inner) : nullptr)
    return inner;
  return declarator->suffixes.empty() ? nullptr : declarator->suffixes.front()->list;
}

void TypedefScopes::declareParameters(const CParser::ExternalDeclarationContext &function) {
  const CParser::DeclaratorContext *declarator = function.items.front()->declared;
  for (const antlr4::Token *name : innermost(declarator)->oldStyle)
    declare(sourceOf(name).text, false);
  if (const CParser::ParametersContext *list = ownParameters(declarator))
    for (const CParser::ParameterContext *parameter : list->items)
      if (auto *name = innermost(parameter->declared)->declared)
        declare(sourceOf(name->start).text, false);
}

void TypedefScopes::enterRule(antlr4::ParserRuleContext &rule) {
  size_t index = rule.getRuleIndex();
  if (opensScope(index))
    names.push();
  if (index == CParser::RuleBlock &&
      parentOf(rule).getRuleIndex() == CParser::RuleExternalDeclaration)
    declareParameters(static_cast<CParser::ExternalDeclarationContext &>(parentOf(rule)));
}

void TypedefScopes::exitRule(antlr4::ParserRuleContext &rule) {
  auto declareName = [&](const CParser::NameContext *name, bool isTypeName) {
    if (name)
      declare(sourceOf(name->start).text, isTypeName);
  };
  size_t index = rule.getRuleIndex();
  if (opensScope(index)) {
    names.pop();
    ++changes;
  } else if (index == CParser::RuleDeclarator &&
             parentOf(rule).getRuleIndex() == CParser::RuleInitDeclarator) {
    declareName(innermost(static_cast<CParser::DeclaratorContext *>(&rule))->declared,
                hasTypedefKeyword(specifiersOf(parentOf(parentOf(rule)))));
  } else if (index == CParser::RuleParameter) {
    if (auto *declarator = static_cast<CParser::ParameterContext &>(rule).declared)
      declareName(innermost(declarator)->declared, false);
  } else if (index == CParser::RuleEnumerator) {
    declareName(static_cast<CParser::EnumeratorContext &>(rule).declared, false);
  }
}

} // namespace ompc
