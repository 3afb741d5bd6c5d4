// `uses_allocators` (OpenMP 5.2, 6.9). An allocator that is not predefined becomes a private
// variable of the region, with the calls that make and destroy it.
#include "frontend/sema/Directives.h"

#include "frontend/ast/Constant.h"
#include "frontend/plan/RegionPlan.h"
#include "frontend/sema/expressions/Calls.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"

namespace ompc {

/// A device thread's variables stay on its stack, so their alignment must be known beforehand.
static uint64_t alignmentAmong(Sema &sema, const Expr &traits) {
  constexpr uint64_t AlignmentKey = 2, ValueOffset = 8; // as in omp.h
  const VarDecl *array = variableOf(traits);
  const auto *list = array && array->type->isArray()
                         ? dyn_cast_if_present<InitListExpr>(array->initializer)
                         : nullptr;
  if (!list)
    throw sema.error(
        "allocator-traits"_id, traits.range,
        "the traits must be an array of omp_alloctrait_t that has its values where it is declared");
  for (const auto &[key, value] :
       llvm::zip(list->elements, llvm::drop_begin(list->elements, !list->elements.empty())))
    if (key.offset % (2 * ValueOffset) == 0 && countOf(key.value) == AlignmentKey &&
        value.offset == key.offset + ValueOffset)
      return toIntegerConstant(sema, value.value, "this alignment").getZExtValue();
  return 0;
}

static void addAllocator(Sema &sema, Clause &clause, const Expr *handle, const Expr *traits,
                         const Expr *space) {
  const SourceRange range = handle->range;
  if (!variableOf(*handle) && evaluateInteger(*handle) && !traits && !space)
    return;
  if (!isa<NameExpr>(handle) || !handle->type->isInteger())
    throw sema.error("bad-allocator"_id, range,
                     "this must be a variable of type omp_allocator_handle_t, or a predefined "
                     "allocator without traits");
  const auto number = [&](uint64_t value) {
    return makeInteger(sema, value, basicType(TypeKind::Int), range);
  };
  const uint64_t alignment = traits ? alignmentAmong(sema, *traits) : 0;
  const Expr *made =
      buildCallByName(sema, {"omp_init_allocator", range},
                      {space ? space : number(0),
                       number(traits ? traits->type.as<ArrayType>()->length.value_or(0) : 0),
                       traits ? traits : number(0)},
                      range);
  clause.items.push_back(
      {.expr = handle,
       .variable = variableOf(*handle),
       .allocator = sema.arena.make<Allocator>(
           buildAssign(sema, std::nullopt, handle, made, range),
           buildCallByName(sema, {"omp_destroy_allocator", range}, handle, range), alignment)});
}

void addAllocators(Sema &sema, Clause &clause, const Arguments &groups) {
  const Expr *traits = nullptr, *space = nullptr;
  for (const ClauseArgument &modifier :
       groups.size() == 2 ? groups.front() : std::vector<ClauseArgument>()) {
    if (modifier.function.text != "traits" && modifier.function.text != "memspace")
      throw sema.error("unknown-keyword"_id, modifier.range,
                       "'uses_allocators' takes 'traits(...)' and 'memspace(...)' here");
    (modifier.function.text == "traits" ? traits : space) =
        toExpression(sema, modifier.parameter.front());
  }
  // Before 5.2 it was written `allocator(traits)`.
  for (const ClauseArgument &item : groups.back())
    addAllocator(sema, clause,
                 item.function ? buildName(sema, item.function) : toExpression(sema, item),
                 item.function ? toExpression(sema, item.parameter.front()) : traits, space);
}

} // namespace ompc
