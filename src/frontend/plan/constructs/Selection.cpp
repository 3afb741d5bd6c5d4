// Scores each selector against the context, by the rules of OpenMP 5.2, 7.3.
#include "frontend/plan/constructs/Selection.h"

#include "frontend/ast/Constant.h"

#include <map>

namespace ompc {
namespace {

struct Fit {
  int64_t score = 0;
  const Expr *condition = nullptr;
};

/// The enclosing constructs from the innermost `target` inwards.
std::vector<llvm::StringRef> constructsOf(const SelectionContext &context) {
  std::vector<llvm::StringRef> names;
  for (const RegionPlan *region = context.region; region; region = region->parent) {
    names.insert(names.begin(), nameOf(region->kind));
    if (region->kind == OMPD_target)
      return names;
  }
  if (context.isOnDevice)
    names.insert(names.begin(), "target");
  return names;
}

bool hasAll(const ContextSelector::Trait &trait, const std::vector<std::string> &active) {
  return llvm::all_of(trait.properties, [&](llvm::StringRef property) {
    return property == "any" || llvm::is_contained(active, property);
  });
}

/// The trait's own score, if it holds.
std::optional<int64_t> fitMachine(const ContextSelector::Trait &trait,
                                  const SelectionContext &context, size_t constructCount) {
  const DeviceTraits machine = context.isOnDevice || trait.set == "target_device"
                                   ? context.offloadDevice
                                   : DeviceTraits::host();
  const std::pair<const char *, const std::vector<std::string> &> selectors[] = {
      {"kind", machine.kinds}, {"arch", machine.architectures}, {"isa", machine.instructionSets}};
  for (const auto &[rank, selector] : llvm::enumerate(selectors))
    if (trait.name == selector.first && hasAll(trait, selector.second))
      return int64_t(1) << std::min<size_t>(constructCount + rank, 60);
  // ompc generates code as LLVM does, so variants written for LLVM suit it.
  if (trait.name == "vendor" && hasAll(trait, {"llvm", "ompc"}))
    return 0;
  return std::nullopt;
}

std::optional<Fit> fit(const ContextSelector &selector, const SelectionContext &context) {
  const std::vector<llvm::StringRef> constructs = constructsOf(context);
  auto nextConstruct = constructs.begin();
  Fit result;
  for (const ContextSelector::Trait &trait : selector.traits) {
    std::optional<int64_t> score = 0;
    if (trait.set == "construct") {
      nextConstruct = std::find(nextConstruct, constructs.end(), trait.name);
      if (nextConstruct == constructs.end())
        return std::nullopt;
      score = int64_t(1) << std::min<ptrdiff_t>(nextConstruct++ - constructs.begin(), 60);
    } else if (trait.name != "condition") {
      score = fitMachine(trait, context, constructs.size());
    } else if (const auto known = evaluateInteger(*trait.condition); !known) {
      result.condition = trait.condition;
    } else if (known->isZero()) {
      return std::nullopt;
    }
    if (!score)
      return std::nullopt;
    result.score += trait.score.value_or(*score);
  }
  return result;
}

} // namespace

std::vector<std::pair<const Expr *, const Directive *>>
selectVariants(const Directive &metadirective, const SelectionContext &context) {
  std::multimap<int64_t, std::pair<const Expr *, const Directive *>, std::greater<>> byScore;
  const Directive *fallback = nullptr;
  for (const Clause &clause : metadirective.clauses) {
    if (clause.kind != OMPC_when)
      fallback = clause.variant;
    else if (const std::optional<Fit> found = fit(clause.selector, context))
      byScore.insert({found->score, {found->condition, clause.variant}});
  }

  std::vector<std::pair<const Expr *, const Directive *>> variants;
  for (const auto &[score, variant] : byScore) {
    variants.push_back(variant);
    if (!variant.first)
      return variants;
  }
  variants.emplace_back(nullptr, fallback);
  return variants;
}

const FunctionDecl &selectFunction(const FunctionDecl &base, const OpenMPDeclarations &declarations,
                                   const SelectionContext &context) {
  const auto variants = declarations.variants.find(&base);
  if (variants == declarations.variants.end())
    return base;
  const FunctionDecl *best = &base;
  int64_t bestScore = -1;
  for (const OpenMPDeclarations::Variant &variant : variants->second) {
    if (const auto found = fit(variant.selector, context); found && found->score > bestScore) {
      best = variant.function;
      bestScore = found->score;
    }
  }
  return *best;
}

} // namespace ompc
