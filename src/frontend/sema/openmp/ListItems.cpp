// OpenMP 5.2, 3.2.1 and 3.2.5, and each clause's own restrictions.
#include "frontend/sema/Directives.h"

#include "frontend/ast/Constant.h"
#include "frontend/plan/Uses.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/source/SourceManager.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompc {
namespace {

bool isReduction(omp::Clause kind) {
  return llvm::is_contained({OMPC_reduction, OMPC_in_reduction, OMPC_task_reduction}, kind);
}

/// Any object will do, not only a variable or its elements.
bool takesLocators(omp::Clause kind) {
  return llvm::is_contained({OMPC_map, OMPC_to, OMPC_from, OMPC_depend, OMPC_affinity, OMPC_depobj,
                             OMPC_init, OMPC_use, OMPC_destroy},
                            kind);
}

bool takesSections(omp::Clause kind) {
  return isReduction(kind) ||
         llvm::is_contained({OMPC_use_device_addr, OMPC_has_device_addr}, kind);
}

const Expr *baseOf(const Expr &expr) {
  if (const auto *section = dyn_cast<SectionExpr>(&expr))
    return section->base->written();
  if (const auto *subscript = dyn_cast<SubscriptExpr>(&expr))
    return subscript->base->written();
  if (const auto *member = dyn_cast<MemberExpr>(&expr))
    return member->record;
  const auto *unary = dyn_cast<UnaryExpr>(&expr);
  return unary ? unary->operand->written() : nullptr;
}

void checkSection(Sema &sema, const SectionExpr &section, omp::Clause kind) {
  const QualType base = section.base->written()->type;
  if (!section.length && !(base->isArray() && base->isComplete()))
    throw sema.error(
        "section-without-length"_id, section.range,
        "this section needs a length, as in '[0:n]': the size of what '{0}' holds is not known",
        sema.diagnostics.sources.text(section.base->range));
  const auto valueOf = [](const Expr *part) {
    return part ? evaluateInteger(*part) : std::nullopt;
  };
  const auto lower = valueOf(section.lower), length = valueOf(section.length),
             stride = valueOf(section.stride);
  if ((length && length->isNegative()) || (stride && !stride->isStrictlyPositive()) ||
      (base->isArray() && lower && lower->isNegative()))
    throw sema.error("negative-section"_id, section.range,
                     "a section's length and an array's lower bound cannot be negative, and a "
                     "stride must be positive");
  if (section.stride && !(stride && *stride == 1) && kind != OMPC_to && kind != OMPC_from)
    throw sema.error("strided-section"_id, section.range,
                     "only 'target update' takes a section with a stride");
}

/// Sections must pick from one piece of memory, so only subscripts of arrays may follow one.
void checkSections(Sema &sema, const Expr &item, omp::Clause kind) {
  bool isContiguous = true;
  for (const Expr *level = &item; level; level = baseOf(*level)) {
    if (const auto *section = dyn_cast<SectionExpr>(level)) {
      if (!isContiguous)
        throw sema
            .error("scattered-section"_id, item.range,
                   "this is not one piece of memory: after a section, only further dimensions of "
                   "an array may follow")
            .note({}, "map each row by itself, in a loop of 'target enter data'");
      checkSection(sema, *section, kind);
    }
    isContiguous &= isa<SectionExpr, SubscriptExpr>(level) && baseOf(*level)->type->isArray();
  }
}

bool isElementOfVariable(const Expr &item) {
  const Expr *level = &item;
  while (isa<SectionExpr, SubscriptExpr>(level) &&
         (baseOf(*level)->type->isArray() || isa<NameExpr>(baseOf(*level))))
    level = baseOf(*level);
  return isa<NameExpr>(level);
}

/// What the item's type should have been, if it will not do.
const char *wantedType(const Clause &clause, const ListItem &item) {
  const QualType type = item.expr->type;
  const auto *member = dyn_cast<MemberExpr>(item.expr);
  if (member && member->field->bitWidth)
    return "whole objects, not bit-fields";
  if (!type->isComplete() &&
      !llvm::is_contained({OMPC_shared, OMPC_enter, OMPC_link, OMPC_flush, OMPC_threadprivate},
                          clause.kind))
    return "objects whose size is known";
  if (llvm::is_contained({OMPC_is_device_ptr, OMPC_use_device_ptr}, clause.kind) &&
      !type->isPointer() && !type->isArray())
    return "pointers";
  if (clause.kind == OMPC_linear && !type->isInteger() && !type->isPointer())
    return "integers and pointers";
  if ((clause.has("conditional") && !type->isScalar()) ||
      (clause.has("inscan") && (type->isArray() || !isa<NameExpr>(item.expr))))
    return "single values with this modifier; arrays are not supported";
  if ((clause.kind == OMPC_depobj || clause.has("depobj")) && !type->isPointer())
    return "an omp_depend_t";
  if (llvm::is_contained({OMPC_init, OMPC_use, OMPC_destroy}, clause.kind) &&
      (!type->isPointer() || (type.isConst && clause.kind != OMPC_use)))
    return "an omp_interop_t that can be changed";
  if (clause.kind == OMPC_detach && !(type->isInteger() && type->size() == sizeof(void *)))
    return "an omp_event_handle_t";
  if (clause.kind == OMPC_copyin && !item.variable->isThreadLocal)
    return "threadprivate variables";
  if (withoutArrays(type).isConst &&
      (isReduction(clause.kind) ||
       llvm::is_contained({OMPC_private, OMPC_lastprivate, OMPC_linear}, clause.kind)))
    return "variables that can be changed";
  return nullptr;
}

} // namespace

void addListItem(Sema &sema, Clause &clause, omp::Directive owner, const ClauseArgument &argument,
                 const ListModifiers &modifiers) {
  if (clause.kind == OMPC_depend && argument.word.text == "omp_all_memory")
    return clause.keywords.push_back(argument.word.text);
  const llvm::SaveAndRestore list(sema.list, &clause);
  const Expr &expr = *toExpression(sema, argument);
  ListItem item{&expr, rootOf(expr).variable};
  const bool mayBeFunction = owner == OMPD_declare_target;
  const bool isWellFormed =
      takesLocators(clause.kind) && !mayBeFunction
          ? expr.isLValue &&
                (item.variable || clause.kind == OMPC_depend || clause.kind == OMPC_affinity)
          : (item.variable || mayBeFunction) &&
                (isa<NameExpr>(expr) || (takesSections(clause.kind) && isElementOfVariable(expr)));
  const std::string text = sema.diagnostics.sources.text(argument.range);
  if (!isWellFormed)
    throw sema.error("bad-list-item"_id, argument.range, "'{0}' takes {1}, and '{2}' is not one",
                     nameOf(clause.kind),
                     takesLocators(clause.kind)   ? "variables, members and array sections"
                     : takesSections(clause.kind) ? "variables and array sections"
                                                  : "whole variables",
                     text);
  checkSections(sema, expr, clause.kind);
  if (const char *wanted = mayBeFunction ? nullptr : wantedType(clause, item))
    throw sema.error("bad-list-item-type"_id, argument.range,
                     "'{0}' takes {1}, but '{2}' is a '{3}'", nameOf(clause.kind), wanted, text,
                     expr.type);

  if (modifiers.reduction)
    item.reduction = findReduction(sema, modifiers.reduction, expr);
  if (modifiers.mapper)
    item.mapper = findMapper(sema, modifiers.mapper, expr.type);
  clause.items.push_back(item);
}

} // namespace ompc
