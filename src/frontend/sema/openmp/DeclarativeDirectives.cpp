// Records what they say in the translation unit, or on the declarations themselves.
#include "frontend/sema/Directives.h"

#include "frontend/ast/Constant.h"
#include "frontend/plan/Selection.h"
#include "frontend/sema/Declarations.h"
#include "frontend/source/SourceManager.h"

namespace ompc {
namespace {

bool opensDeclareTarget(const Directive *directive) {
  return directive->kind == OMPD_declare_target || directive->kind == OMPD_begin_declare_target;
}

void declareForDevices(Sema &sema, const SymbolDecl &symbol, const Directive &directive,
                       bool isLink) {
  const Clause *type = directive.clause(OMPC_device_type);
  const Clause *indirect = directive.clause(OMPC_indirect);
  auto &declared = sema.unit.openmp.declareTarget[&symbol];
  declared = {isLink, !type || !type->has("host"),
              declared.isIndirect ||
                  (indirect && (!indirect->value || !evaluateInteger(*indirect->value)->isZero()))};
}

VarDecl &staticVariableOf(Sema &sema, const ListItem &item, const Directive &directive) {
  if (item.variable->isAutomatic())
    throw sema.error("needs-static-variable"_id, item.expr->range,
                     "'{0}' is for global and static variables, but '{1}' is a local",
                     nameOf(directive.kind), item.variable->name);
  return const_cast<VarDecl &>(*item.variable);
}

void applyDeclareTarget(Sema &sema, const Directive &directive) {
  if (llvm::all_of(directive.clauses, [](const Clause &clause) { return clause.items.empty(); }))
    return sema.openDirectives.push_back(&directive);
  for (const Clause &clause : directive.clauses)
    for (const ListItem &item : clause.items)
      declareForDevices(sema,
                        item.variable ? staticVariableOf(sema, item, directive)
                                      : *cast<NameExpr>(item.expr)->decl,
                        directive, clause.kind == OMPC_link && item.variable);
}

void close(Sema &sema, const Directive &end) {
  std::vector<const Directive *> &open = sema.openDirectives;
  const auto begin = llvm::find_if(llvm::reverse(open), [&](const Directive *directive) {
    return end.kind == OMPD_end_assumes           ? directive->kind == OMPD_begin_assumes
           : end.kind == OMPD_end_declare_variant ? directive->kind == OMPD_begin_declare_variant
                                                  : opensDeclareTarget(directive);
  });
  if (begin == open.rend())
    throw sema.error("unmatched-end"_id, end.nameRange, "this '{0}' ends nothing",
                     nameOf(end.kind));
  open.erase(std::prev(begin.base()));
}

void assume(Sema &sema, FunctionDecl &function, const Directive &assumes) {
  if (sema.diagnostics.sources.isInSystemHeader(function.range.begin))
    return;
  for (const Clause &clause : assumes.clauses) {
    if (clause.kind == OMPC_ompx_attribute)
      function.assumptions.push_back(clause.keywords.front());
    else if (nameOf(clause.kind).starts_with("no_"))
      function.assumptions.push_back(sema.arena.save("omp_" + nameOf(clause.kind)));
  }
}

void applyAllocate(Sema &sema, const Directive &directive) {
  Clause allocation{OMPC_allocate, directive.range};
  if (const Clause *allocator = directive.clause(OMPC_allocator))
    allocation.value = allocator->value;
  if (const Clause *align = directive.clause(OMPC_align))
    allocation.alignment = evaluateInteger(*align->value)->getZExtValue();
  for (const ListItem &item : directive.clause(OMPC_allocate)->items) {
    // The memory is taken where the variable is declared.
    if (allocation.value)
      for (const auto &[used, use] : usesOf(*allocation.value).variables)
        if (used->range.begin.offset > item.variable->range.begin.offset)
          throw sema.error("allocator-declared-later"_id, use.first,
                           "'{0}' must be declared before '{1}'", used->name, item.variable->name);
    sema.unit.openmp.allocations[item.variable] = allocation;
    auto &variable = const_cast<VarDecl &>(*item.variable);
    variable.alignment = std::max(
        variable.alignment,
        allocation.alignment ? std::max(allocation.alignment, variable.type.alignment()) : 0);
  }
}

void applyError(Sema &sema, const Directive &directive) {
  const Clause *severity = directive.clause(OMPC_severity),
               *message = directive.clause(OMPC_message);
  const auto *text = message ? dyn_cast<StringExpr>(message->value->written()) : nullptr;
  const char *said = text ? text->bytes.c_str() : "an 'error' directive was reached";
  if (severity && severity->has("warning"))
    sema.warn("error-directive-warning"_id, directive.nameRange, "{0}", said);
  else
    throw sema.error("omp-error-directive"_id, directive.nameRange, "{0}", said);
}

void applyGroupPrivate(Sema &sema, const Directive &directive) {
  for (const ListItem &item : directive.clauses.front().items) {
    const VarDecl &variable = staticVariableOf(sema, item, directive);
    if (variable.initializer)
      throw sema.error(
          "groupprivate-initializer"_id, item.expr->range,
          "'{0}' cannot have an initializer, since each team's copy starts without a value",
          variable.name);
    sema.unit.openmp.groupPrivate.insert(&variable);
    declareForDevices(sema, variable, directive, false);
  }
}

} // namespace

bool applyIfDeclarative(Sema &sema, const Directive &directive) {
  switch (directive.kind) {
  case OMPD_declare_target:
  case OMPD_begin_declare_target:
    applyDeclareTarget(sema, directive);
    return true;
  case OMPD_assumes:
    for (const SymbolDecl *symbol : sema.unit.symbols)
      if (const auto *function = dyn_cast<FunctionDecl>(symbol))
        assume(sema, const_cast<FunctionDecl &>(*function), directive);
    [[fallthrough]];
  case OMPD_begin_assumes:
  case OMPD_declare_variant:
    sema.openDirectives.push_back(&directive);
    return true;
  case OMPD_begin_declare_variant:
    sema.skipsVariant = !mayMatch(directive.clause(OMPC_match)->selector, sema.options.devices);
    sema.openDirectives.push_back(&directive);
    return true;
  case OMPD_groupprivate:
    applyGroupPrivate(sema, directive);
    return true;
  case OMPD_end_declare_variant:
  case OMPD_end_declare_target:
  case OMPD_end_assumes:
    close(sema, directive);
    return true;
  case OMPD_threadprivate:
    for (const ListItem &item : directive.clauses.front().items)
      staticVariableOf(sema, item, directive).isThreadLocal = true;
    return true;
  case OMPD_allocate:
    applyAllocate(sema, directive);
    return true;
  case OMPD_requires:
    llvm::append_range(sema.unit.openmp.requirements, directive.clauses);
    return true;
  case OMPD_error:
    if (const Clause *at = directive.clause(OMPC_at); at && at->has("execution"))
      return false;
    applyError(sema, directive);
    return true;
  default:
    // `declare simd` allows vector versions of a function. Inlining it serves as well.
    return directive.kind == OMPD_declare_simd;
  }
}

void applyOpenDirectives(Sema &sema, Decl &decl, const Declarator &declarator) {
  auto *symbol = dyn_cast<SymbolDecl>(&decl);
  if (!symbol || symbol->linkage == Linkage::None)
    return;
  for (const Directive *directive : sema.openDirectives) {
    if (opensDeclareTarget(directive))
      declareForDevices(sema, *symbol, *directive, false);
    else if (directive->kind == OMPD_declare_variant)
      applyDeclareVariant(sema, *directive, decl, declarator);
    else if (auto *function = dyn_cast<FunctionDecl>(symbol))
      assume(sema, *function, *directive);
  }
  llvm::erase_if(sema.openDirectives,
                 [](auto *open) { return open->kind == OMPD_declare_variant; });
}

void checkDirectivesClosed(Sema &sema) {
  for (const Directive *directive : sema.openDirectives)
    if (directive->kind != OMPD_assumes)
      sema.error("unclosed-directive"_id, directive->nameRange,
                 "the file ends before this '{0}' has met its {1}", nameOf(directive->kind),
                 directive->kind == OMPD_declare_variant ? "function" : "'end'");
}

Mapper *declareMapperFor(Sema &sema, Name name, const Declarator &variable) {
  if (!variable.name || !variable.type->isRecord() || !variable.type->isComplete() ||
      variable.type->size() == 0)
    throw sema.error("bad-mapper-type"_id, variable.name.range,
                     "a mapper is for a complete struct or union, and names a variable of it, as "
                     "in '(struct Vector v)'");
  auto *mapper = sema.arena.make<Mapper>(name.text, makeHiddenVariable(sema, variable.name.text,
                                                                       variable.type.unqualified(),
                                                                       variable.name.range));
  sema.openmpNames.bind(name.text, mapper);
  mapper->defaultMappers = defaultMappersInScope(sema);
  return mapper;
}

const Mapper *findMapper(Sema &sema, Name name, QualType type) {
  type = withoutArrays(type);
  for (const auto &entry : llvm::reverse(sema.openmpNames.all()))
    if (const Mapper *const *mapper = std::get_if<const Mapper *>(&entry.value))
      if ((*mapper)->name == name.text &&
          areCompatible((*mapper)->variable->type, type.unqualified()))
        return *mapper;
  if (name.text == "default")
    return nullptr;
  throw sema.error("unknown-mapper"_id, name.range, "'{0}' has no mapper called '{1}'", type,
                   name.text);
}

std::vector<const Mapper *> defaultMappersInScope(const Sema &sema) {
  std::vector<const Mapper *> mappers;
  for (const auto &entry : sema.openmpNames.all())
    if (const Mapper *const *mapper = std::get_if<const Mapper *>(&entry.value);
        mapper && entry.name == "default")
      mappers.push_back(*mapper);
  return mappers;
}

void bindAll(Sema &sema, llvm::ArrayRef<const VarDecl *> variables) {
  for (const VarDecl *variable : variables)
    bindNew(sema, const_cast<VarDecl *>(variable), /*isUsed=*/true);
}

const Expr *checkSelfContained(Sema &sema, const Expr *expr) {
  for (const auto &[variable, use] : usesOf(*expr).variables)
    if (variable->isAutomatic() && !sema.names.findInInnermost(variable->name))
      throw sema.error("local-in-declaration"_id, use.first,
                       "a reduction or a mapper cannot use the local '{0}'", variable->name);
  return expr;
}

} // namespace ompc
