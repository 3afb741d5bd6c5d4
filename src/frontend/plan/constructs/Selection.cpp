// Scores each selector against the context, by the rules of OpenMP 5.2, 7.3. What only the running
// program can decide becomes an expression.
#include "frontend/plan/Selection.h"

#include "frontend/ast/Constant.h"

#include <map>

namespace ompc {
namespace {

using Trait = ContextSelector::Trait;

struct Fit {
  int64_t score = 0;
  /// All must hold at run time.
  std::vector<const Expr *> conditions;
};

/// The enclosing constructs from the innermost `target` inwards.
std::vector<llvm::StringRef> constructsOf(const SelectionContext &context) {
  std::vector<llvm::StringRef> names(context.isDispatched, "dispatch");
  for (const RegionPlan *region = context.region; region; region = region->parent) {
    if (region->kind != OMPD_dispatch)
      names.insert(names.begin(), nameOf(region->kind));
    if (region->kind == OMPD_target)
      return names;
  }
  if (context.isOnDevice)
    names.insert(names.begin(), "target");
  return names;
}

/// `kind`, `arch`, `isa` and `vendor`. Any other trait holds.
bool holdsFor(const Trait &trait, const DeviceTraits &machine) {
  // ompc generates code as LLVM does, so variants written for LLVM suit it.
  const std::vector<std::string> vendors{"llvm", "ompc"};
  const auto &active = trait.name == "kind"   ? machine.kinds
                       : trait.name == "arch" ? machine.architectures
                       : trait.name == "isa"  ? machine.instructionSets
                                              : vendors;
  return trait.set == "construct" || llvm::all_of(trait.properties, [&](llvm::StringRef property) {
           return property == "any" || llvm::is_contained(active, property);
         });
}

bool setHoldsFor(const ContextSelector &selector, llvm::StringRef set,
                 const DeviceTraits &machine) {
  return llvm::all_of(selector.traits,
                      [&](auto &trait) { return trait.set != set || holdsFor(trait, machine); });
}

/// Whether the traits that are about machines hold. `device_num` may leave that to `result`.
bool fitsMachines(const ContextSelector &selector, const SelectionContext &context, Fit &result) {
  const DeviceTraits host = DeviceTraits::host();
  const bool forDevice = setHoldsFor(selector, "target_device", context.offloadDevice);
  const auto numbered = std::ranges::find(selector.traits, "device_num", &Trait::name);
  const bool forHost =
      numbered != selector.traits.end() && setHoldsFor(selector, "target_device", host);
  if (numbered != selector.traits.end() && forDevice != forHost)
    result.conditions.push_back(forDevice ? numbered->namesDevice : numbered->namesHost);
  return (forDevice || forHost) && setHoldsFor(selector, "implementation", host) &&
         setHoldsFor(selector, "device", context.isOnDevice ? context.offloadDevice : host);
}

std::optional<Fit> fit(const ContextSelector &selector, const SelectionContext &context) {
  const std::vector<llvm::StringRef> constructs = constructsOf(context);
  const auto power = [](size_t exponent) { return int64_t(1) << std::min<size_t>(exponent, 60); };
  auto nextConstruct = constructs.begin();
  Fit result;
  if (!fitsMachines(selector, context, result))
    return std::nullopt;
  for (const Trait &trait : selector.traits) {
    constexpr llvm::StringRef ByRank[] = {"kind", "arch", "isa"};
    const size_t rank = llvm::find(ByRank, trait.name) - ByRank;
    int64_t score = rank < std::size(ByRank) ? power(constructs.size() + rank) : 0;
    if (trait.set == "construct") {
      nextConstruct = std::find(nextConstruct, constructs.end(), trait.name);
      if (nextConstruct == constructs.end())
        return std::nullopt;
      score = power(nextConstruct++ - constructs.begin());
    }
    const auto known = trait.condition ? evaluateInteger(*trait.condition) : llvm::APSInt::get(1);
    if (known && known->isZero())
      return std::nullopt;
    if (!known)
      result.conditions.push_back(trait.condition);
    result.score += trait.score.value_or(score);
  }
  return result;
}

template <class Node> Node *makeLike(Arena &arena, const Expr &model) {
  auto *node = arena.make<Node>();
  node->range = model.range;
  node->type = model.type;
  return node;
}

const Expr *allOf(Arena &arena, llvm::ArrayRef<const Expr *> conditions) {
  if (conditions.size() < 2)
    return conditions.empty() ? nullptr : conditions.front();
  auto *both = makeLike<BinaryExpr>(arena, *conditions.front());
  both->type = basicType(TypeKind::Int);
  both->op = BinaryOp::LogicalAnd;
  both->left = conditions.front();
  both->right = allOf(arena, conditions.drop_front());
  return both;
}

/// The candidates that may apply, best first, up to one that always does. Null stands for none.
template <class Candidate>
std::vector<std::pair<const Expr *, const Candidate *>>
rank(const std::vector<Candidate> &candidates, const SelectionContext &context, Arena &arena) {
  std::multimap<int64_t, std::pair<const Expr *, const Candidate *>, std::greater<>> byScore;
  // With no traits it is `otherwise`.
  for (const Candidate &each : candidates)
    if (const std::optional<Fit> found = fit(each.selector, context))
      byScore.insert({each.selector.traits.empty() ? INT64_MIN : found->score,
                      {allOf(arena, found->conditions), &each}});
  std::vector<std::pair<const Expr *, const Candidate *>> ranked;
  for (const auto &[score, candidate] : byScore)
    if (!ranked.emplace_back(candidate).first)
      return ranked;
  ranked.emplace_back();
  return ranked;
}

/// Builds `condition ? variant(arguments) : base(arguments)`, as long as need be.
struct CallSelector {
  const Expr *choice(const Expr *condition, const Expr *then, const Expr *otherwise) const {
    if (!condition)
      return otherwise;
    auto *node = makeLike<ConditionalExpr>(arena, call);
    node->condition = condition;
    node->then = then;
    node->otherwise = otherwise;
    return node;
  }

  const Expr *best(const SelectionContext &context) const {
    const Expr *chosen = nullptr;
    const auto ranked = rank(variants, context, arena);
    for (const auto &[condition, variant] : llvm::reverse(ranked))
      chosen =
          chosen ? choice(condition, callOf(variant, context), chosen) : callOf(variant, context);
    return chosen;
  }

  const Expr *callOf(const OpenMPDeclarations::Variant *variant,
                     const SelectionContext &context) const {
    auto *made = arena.make<CallExpr>(call);
    made->isChosen = true;
    if (!variant)
      return made;
    made->callee = variant->callee;
    // On a device, every pointer is the device's already.
    for (const unsigned index :
         context.isOnDevice ? std::vector<unsigned>() : variant->needDevicePointer) {
      const Expr *&argument = made->arguments[index];
      if (llvm::any_of(context.region->itemsOf(OMPC_is_device_ptr),
                       [&](auto *item) { return item->variable == variableOf(*argument); }))
        continue;
      auto *translation = arena.make<CallExpr>(*variant->translation);
      translation->arguments.back() = std::exchange(argument, translation);
    }
    made->arguments.insert(made->arguments.begin() +
                               call.directCallee()->signature().parameters.size(),
                           variant->appended.begin(), variant->appended.end());
    return made;
  }

  const CallExpr &call;
  const std::vector<OpenMPDeclarations::Variant> &variants;
  Arena &arena;
};

} // namespace

std::vector<std::pair<const Expr *, const Directive *>>
selectVariants(const Directive &metadirective, const SelectionContext &context, Arena &arena) {
  std::vector<std::pair<const Expr *, const Directive *>> variants;
  for (const auto &[condition, clause] : rank(metadirective.clauses, context, arena))
    variants.emplace_back(condition, clause ? clause->variant : nullptr);
  return variants;
}

const Expr *selectCall(const CallExpr &call, const OpenMPDeclarations &declarations,
                       const SelectionContext &context, Arena &arena) {
  const auto variants = declarations.variants.find(call.directCallee());
  if (variants == declarations.variants.end() || call.isChosen)
    return nullptr;
  const CallSelector selector{call, variants->second, arena};
  const RegionPlan *region = context.region;
  if (!region || region->kind != OMPD_dispatch || dispatchedCall(*region) != &call)
    return selector.best(context);
  return selector.choice(
      region->valueOf(OMPC_novariants), selector.callOf(nullptr, context),
      selector.choice(region->valueOf(OMPC_nocontext), selector.best(context),
                      selector.best({region, context.isOnDevice, context.offloadDevice, true})));
}

const CallExpr *dispatchedCall(const RegionPlan &dispatch) {
  const auto *expr = dyn_cast<Expr>(&withoutBraces(*dispatch.body));
  if (const auto *assignment = dyn_cast_if_present<AssignExpr>(expr))
    expr = assignment->value;
  while (isa_and_present<CastExpr>(expr))
    expr = cast<CastExpr>(expr)->operand;
  const auto *call = dyn_cast_if_present<CallExpr>(expr);
  return call && call->directCallee() ? call : nullptr;
}

bool mayMatch(const ContextSelector &selector, llvm::ArrayRef<DeviceTraits> devices) {
  const auto suits = [&](const DeviceTraits &machine) {
    return setHoldsFor(selector, "device", machine) &&
           setHoldsFor(selector, "implementation", machine);
  };
  for (const Trait &trait : selector.traits)
    if (trait.set == "implementation" && trait.condition && !countOf(trait.condition))
      return false;
  return suits(DeviceTraits::host()) || llvm::any_of(devices, suits);
}

} // namespace ompc
