// OpenMP directives and their clauses.
#include "frontend/parse/AstBuilder.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/Directives.h"
#include "frontend/sema/Lookup.h"
#include "frontend/sema/expressions/Conversions.h"

namespace ompc {

const Stmt *AstBuilder::construct(const CParser::ConstructContext &rule) {
  auto *node = sema.make<ConstructStmt>(rangeOf(rule));
  // The statement is checked even if its directive is refused.
  sema.attempt([&] { node->directive = directive(*rule.line); });
  if (rule.body)
    node->body = substatement(*rule.body);
  if (!node->directive)
    return node->body;
  sema.unit.openmp.hasConstructs = true;
  return node;
}

const Directive *AstBuilder::directive(const CParser::DirectiveContext &rule) {
  auto *node = sema.arena.make<Directive>(static_cast<const ParserToken *>(rule.start)->directive,
                                          rangeOf(rule), rangeOf(rule.start));
  checkDirectiveName(sema, *node, nameOf(rule.start));
  if (rule.combiner) {
    declareReduction(rule);
    return nullptr;
  }
  if (rule.mapped) {
    declareMapper(rule);
    return nullptr;
  }

  addSubject(sema, *node, arguments(rule.subject));
  for (const CParser::ClauseContext *written : rule.clauses)
    node->clauses.push_back(clause(*written, node->kind));
  finishDirective(sema, *node);
  return applyIfDeclarative(sema, *node) ? nullptr : node;
}

Clause AstBuilder::clause(const CParser::ClauseContext &rule, omp::Directive owner) {
  Clause node{findClause(sema, owner, nameOf(rule.start)), rangeOf(rule)};
  if (rule.context)
    node.selector = selector(*rule.context);
  if (rule.variant)
    node.variant = directive(*rule.variant);
  if (rule.start->getType() != CParser::ClauseName)
    return node;

  // An iterator is in scope for the rest of its clause.
  const Scope scope(sema);
  if (rule.list)
    for (const CParser::ArgumentContext *modifier : rule.list->groups.front()->items)
      for (const CParser::IteratorContext *specifier : modifier->iterators)
        node.iterators.push_back(iterator(*specifier));
  fillClause(sema, node, owner, nameOf(rule.start), arguments(rule.list));
  return node;
}

Arguments AstBuilder::arguments(const CParser::ArgumentListContext *rule) {
  Arguments groups;
  for (const CParser::GroupContext *group :
       rule ? rule->groups : std::vector<CParser::GroupContext *>()) {
    groups.emplace_back();
    for (const CParser::ArgumentContext *item : group->items)
      if (item->iterators.empty())
        groups.back().push_back(item->value ? argument(*item->value)
                                            : ClauseArgument{rangeOf(*item), nameOf(item->start)});
  }
  return groups;
}

ClauseArgument AstBuilder::argument(const CParser::AssignmentContext &rule) {
  ClauseArgument written{rangeOf(rule)};
  written.build = [this, &rule] { return expression(rule); };
  const CParser::UnaryContext *unary = rule.links.empty() ? rule.first->plain : nullptr;
  if (rule.start == rule.stop) {
    written.word = nameOf(rule.start);
  } else if (unary && kindOf(rule) == TokenKind::Identifier && unary->postfixes.size() == 1 &&
             !unary->postfixes.front()->arguments.empty()) {
    written.function = nameOf(rule.start);
    for (const CParser::AssignmentContext *parameter : unary->postfixes.front()->arguments)
      written.parameter.push_back(argument(*parameter));
  }
  return written;
}

Iterator AstBuilder::iterator(const CParser::IteratorContext &rule) {
  const Declarator declared = rule.type ? typeWithName(*rule.type)
                                        : Declarator{nameOf(rule.start), basicType(TypeKind::Int)};
  const Expr *begin = expression(*rule.begin), *end = expression(*rule.end);
  return declareIterator(sema, declared, begin, end, optional(rule.step));
}

ContextSelector AstBuilder::selector(const CParser::SelectorContext &rule) {
  ContextSelector node;
  for (const CParser::TraitSetContext *set : rule.sets)
    for (const CParser::TraitContext *trait : set->traits)
      node.traits.push_back(
          buildTrait(sema, nameOf(set->start), nameOf(trait->start), arguments(trait->properties)));
  return node;
}

void AstBuilder::declareReduction(const CParser::DirectiveContext &rule) {
  for (const CParser::TypeNameContext *type : rule.types) {
    Reduction *reduction =
        declareReductionFor(sema, nameOf(rule.identifier->start), typeName(*type).type);
    {
      const PrototypeScope scope(sema);
      bindAll(sema, {reduction->out, reduction->in});
      reduction->combiner = checkSelfContained(sema, expression(*rule.combiner));
    }
    for (const CParser::ClauseContext *written : rule.clauses) {
      findClause(sema, OMPD_declare_reduction, nameOf(written->start));
      const PrototypeScope scope(sema);
      bindAll(sema, {reduction->priv, reduction->orig});
      if (written->values)
        initialize(sema, const_cast<VarDecl &>(*reduction->priv), braced(*written->values));
      else if (written->value)
        reduction->initializingCall = checkSelfContained(sema, expression(*written->value));
    }
  }
}

void AstBuilder::declareMapper(const CParser::DirectiveContext &rule) {
  const Name name =
      rule.mapperName ? nameOf(rule.mapperName->start) : Name{"default", rangeOf(rule.start)};
  Mapper *mapper = declareMapperFor(sema, name, typeWithName(*rule.mapped));
  const PrototypeScope scope(sema);
  bindAll(sema, {mapper->variable});
  for (const CParser::ClauseContext *written : rule.clauses) {
    const Clause &map = mapper->maps.emplace_back(clause(*written, OMPD_declare_mapper));
    const Scope iterators(sema);
    bindAll(sema, {mapper->variable});
    for (const Iterator &iterator : map.iterators) {
      for (const Expr *bound : {iterator.begin, iterator.end, iterator.step})
        checkSelfContained(sema, bound);
      bindAll(sema, {iterator.variable});
    }
    for (const ListItem &item : map.items)
      checkSelfContained(sema, item.expr);
  }
}

} // namespace ompc
