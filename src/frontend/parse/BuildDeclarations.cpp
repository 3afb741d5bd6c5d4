// Declarations, initializers and function definitions.
#include "frontend/parse/AstBuilder.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/Directives.h"
#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/declarations/Functions.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

static Name nameOf(const CParser::InitDeclaratorContext &rule) {
  return nameOf(innermost(rule.declared)->declared->start);
}

void AstBuilder::externalDeclaration(const CParser::ExternalDeclarationContext &rule) {
  sema.diagnostics.sources.currentPlace = rangeOf(rule.start).begin;
  if (rule.exception)
    return;
  sema.attempt([&] {
    if (rule.assertion)
      staticAssertion(*rule.assertion);
    else if (rule.line)
      refuseOutsideFunction(sema, directive(*rule.line));
    else if (rule.body)
      functionDefinition(rule);
    else
      declareAll(rule.common, rule.items, rangeOf(rule));
  });
}

const Stmt *AstBuilder::declaration(const CParser::DeclarationContext &rule) {
  auto *node = sema.make<DeclarationStmt>(rangeOf(rule));
  if (rule.assertion)
    sema.attempt([&] { staticAssertion(*rule.assertion); });
  else
    node->variables = declareAll(rule.common, rule.items, node->range);
  return node;
}

void AstBuilder::staticAssertion(const CParser::StaticAssertionContext &rule) {
  checkStaticAssertion(sema, expression(*rule.condition),
                       rule.message ? strings(*rule.message) : nullptr);
}

/// Whether the type is left to the initializer: GNU's `__auto_type`, or C23's `auto`.
static bool infersType(const CParser::SpecifiersContext *rule, const Declarator &common) {
  return !common.type && rule && (rule->type || common.storage == Storage::Auto);
}

std::vector<const VarDecl *> AstBuilder::declareAll(const CParser::SpecifiersContext *rule,
                                                    InitDeclarators items, SourceRange range) {
  Declarator common;
  bool isSound = !rule || sema.attempt([&] {
    common = specifiers(rule->modifiers, rule->type, items.empty());
  });
  if (isSound && !items.empty() && !common.type &&
      (sema.options.isC89 || !infersType(rule, common)))
    common.type =
        qualified(sema, implicitInt(sema, nameOf(*items.front()).range), common.qualifiers);
  if (items.empty() && common.type && !common.type->isRecord() && !common.type.as<EnumType>())
    sema.warn("missing-declarations"_id, range, "this declares nothing; is a name missing?");

  std::vector<const VarDecl *> variables = std::exchange(common.lengths, {});
  for (const CParser::InitDeclaratorContext *item : items)
    if (!isSound || !sema.attempt([&] { initDeclarator(*item, common, variables); }))
      poison(sema, nameOf(*item).text);
  return variables;
}

void AstBuilder::completeDeclarator(const CParser::InitDeclaratorContext &rule,
                                    Declarator &declared) {
  declarator(*rule.declared, declared);
  attributes(rule.extras, declared.attributes);
  declared.type = applyMode(sema, declared.attributes, declared.type, declared.name.range);
  if (rule.symbol)
    declared.asmLabel = strings(*rule.symbol)->bytes.c_str();
}

void AstBuilder::initDeclarator(const CParser::InitDeclaratorContext &rule, Declarator declared,
                                std::vector<const VarDecl *> &variables) {
  std::optional<Initializer> value;
  if (!declared.type) {
    if (!rule.value || !rule.value->value || rule.declared->start != rule.declared->stop)
      throw sema.error("cannot-infer-type"_id, nameOf(rule).range,
                       "a type can be inferred only in the form 'name = value'");
    value = initializer(*rule.value);
    declared.type = qualified(sema, toValue(sema, value->value)->type, declared.qualifiers);
  }
  completeDeclarator(rule, declared);
  if (!declared.oldStyleNames.empty() && !sema.options.isC89)
    throw sema.error("parameter-without-type"_id, declared.oldStyleNames.front().range,
                     "the parameter '{0}' needs a type", declared.oldStyleNames.front().text);
  if (rule.value && (declared.storage == Storage::Typedef || declared.type->isFunction()))
    throw sema.error("initializer-not-allowed"_id, rangeOf(*rule.value),
                     "only a variable can have an initializer");
  llvm::append_range(variables, declared.lengths);

  auto *variable = dyn_cast<VarDecl>(declare(sema, declared, rule.value));
  if (!variable)
    return;
  if (rule.value && !sema.attempt([&] {
        initialize(sema, *variable, value ? *value : initializer(*rule.value));
      })) {
    // An array's length was to come from there, and a constant's value.
    if (!variable->type->isComplete() || variable->type.isConst)
      sema.names.find(variable->name)->decl = nullptr;
    return;
  }
  finishVariable(sema, *variable);
  if (variable->linkage == Linkage::None)
    variables.push_back(variable);
}

Initializer AstBuilder::initializer(const CParser::InitializerContext &rule) {
  return rule.list ? braced(*rule.list)
                   : Initializer{.value = expression(*rule.value), .range = rangeOf(rule)};
}

Initializer AstBuilder::braced(const CParser::BracedContext &rule) {
  Initializer list{.range = rangeOf(rule)};
  const auto numbersOf = [](auto *element) -> auto & {
    return static_cast<const ParserToken *>(element->start)->numbers;
  };
  size_t count = rule.items.size();
  for (const CParser::ElementContext *element : rule.items)
    count += numbersOf(element).size();
  list.items.reserve(count);
  for (const CParser::ElementContext *element : rule.items) {
    // In a long table, equal numbers share a node.
    constexpr size_t Long = 1 << 16;
    llvm::StringMap<const Expr *> known;
    for (const Token &number : numbersOf(element)) {
      const Expr *&value = known[number.text];
      if (!value || count < Long)
        value = buildLiteral(sema, number);
      list.items.push_back({.value = value, .range = number.range});
    }
    if (!numbersOf(element).empty())
      continue;
    Initializer item = element->list ? braced(*element->list)
                                     : Initializer{.value = expression(*element->value),
                                                   .range = rangeOf(*element->value)};
    for (const CParser::DesignatorContext *step : element->designators)
      item.designators.push_back({step->field ? nameOf(step->field->start) : Name(),
                                  optional(step->first), optional(step->last), rangeOf(*step)});
    list.items.push_back(std::move(item));
  }
  return list;
}

std::vector<Declarator>
AstBuilder::oldStyleDeclarations(const CParser::ExternalDeclarationContext &rule) {
  PrototypeScope scope(sema);
  std::vector<Declarator> declarations;
  for (const CParser::OldStyleDeclarationContext *line : rule.oldStyle) {
    Declarator common = specifiers({}, line->type);
    for (const antlr4::Token *keyword : line->keywords)
      addModifier(sema, common, sourceOf(keyword));
    QualType type = line->type ? requireType(sema, common) : implicitInt(sema, rangeOf(*line));
    common.type = qualified(sema, type, common.qualifiers);
    for (const CParser::DeclaratorContext *item : line->items) {
      declarator(*item, declarations.emplace_back(common));
      declareParameter(sema, declarations.back());
    }
  }
  return declarations;
}

void AstBuilder::functionDefinition(const CParser::ExternalDeclarationContext &rule) {
  Name name = nameOf(*rule.items.front());
  Declarator head;
  std::vector<VarDecl *> narrowed;
  FunctionDecl *function = nullptr;
  bool isSound = sema.attempt([&] {
    if (rule.common)
      head = specifiers(rule.common->modifiers, rule.common->type);
    if (!head.type)
      head.type = implicitInt(sema, name.range);
    completeDeclarator(*rule.items.front(), head);
    if (auto *value = rule.items.front()->value)
      throw sema.error("initializer-not-allowed"_id, rangeOf(*value),
                       "an initializer cannot be followed by a body");
    if (!head.oldStyleNames.empty() && head.type->isFunction())
      narrowed = adoptOldStyleParameters(sema, head, oldStyleDeclarations(rule));
    function = defineFunction(sema, head);
  });
  if (!isSound)
    return poison(sema, name.text);

  Scope scope(sema);
  FunctionBody body(sema, *function);
  for (VarDecl *parameter : llvm::concat<VarDecl *>(head.parameters, narrowed))
    if (!parameter->name.empty())
      sema.attempt([&] { bindNew(sema, parameter, true); });
  BlockStmt *statements = blockItems(*rule.body);
  if (!narrowed.empty()) {
    auto *entry = sema.make<DeclarationStmt>(name.range);
    entry->variables.assign(narrowed.begin(), narrowed.end());
    statements->items.insert(statements->items.begin(), entry);
  }
  scope.adviseOnUnusedVariables();
  body.finish(statements, rangeOf(rule.body->stop));
}

} // namespace ompc
