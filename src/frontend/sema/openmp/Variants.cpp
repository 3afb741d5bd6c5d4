// Context selectors, and the variants of functions (OpenMP 5.2, 7.2 and 7.5).
#include "frontend/sema/Directives.h"

#include "abi/Maps.h"
#include "frontend/sema/Declarations.h"
#include "frontend/sema/expressions/Calls.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Operators.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

using Variant = OpenMPDeclarations::Variant;

/// The program need not have declared it.
static const Expr *callRuntime(Sema &sema, Name name, QualType result,
                               llvm::ArrayRef<const Expr *> arguments) {
  auto *type = sema.arena.make<FunctionType>();
  type->result = result;
  for (const Expr *argument : arguments)
    type->parameters.push_back(argument->type);
  return buildCall(sema, makeName(sema, declareImplicitly(sema, name, type), name.range), arguments,
                   name.range);
}

static void readDeviceNumber(Sema &sema, ContextSelector::Trait &trait, const Expr *number) {
  const SourceRange range = number->range;
  const QualType type = basicType(TypeKind::UnsignedInt); // so that omp_initial_device is large
  const Expr *count = convert(
      sema, callRuntime(sema, {"omp_get_num_devices", range}, basicType(TypeKind::Int), {}), type);
  number = convert(sema, toInteger(sema, number, "a device's number"), type);
  trait.namesDevice = buildBinary(sema, BinaryOp::Less, number, count, range);
  trait.namesHost = buildBinary(sema, BinaryOp::GreaterEqual, number, count, range);
}

/// `requires(clause, ...)`, or as in OpenMP 5.0 one such clause by itself.
static bool meetsRequirements(Sema &sema, llvm::StringRef selector, const Arguments &arguments) {
  const auto isRequired = [&](llvm::StringRef name, llvm::ArrayRef<ClauseArgument> words) {
    return llvm::any_of(sema.unit.openmp.requirements, [&](const Clause &clause) {
      return nameOf(clause.kind) == name && (words.empty() || clause.has(words.front().word.text));
    });
  };
  const auto listed =
      arguments.empty() ? llvm::ArrayRef<ClauseArgument>() : llvm::ArrayRef(arguments.back());
  if (selector != "requires")
    return isRequired(selector, listed);
  return llvm::all_of(listed, [&](const ClauseArgument &each) {
    return isRequired((each.function ? each.function : each.word).text, each.parameter);
  });
}

ContextSelector::Trait buildTrait(Sema &sema, Name set, Name name, const Arguments &arguments) {
  static constexpr std::pair<llvm::StringRef, llvm::StringRef> Known[] = {
      {"construct", "target teams parallel for simd dispatch"},
      {"device", "kind arch isa"},
      {"target_device", "kind arch isa device_num"},
      {"implementation", "vendor requires unified_address unified_shared_memory reverse_offload "
                         "dynamic_allocators atomic_default_mem_order"},
      {"user", "condition"}};
  const auto isThis = [&](auto &known) {
    return known.first == set.text && llvm::is_contained(llvm::split(known.second, ' '), name.text);
  };
  const bool takesValue = name.text == "condition" || name.text == "device_num";
  if (llvm::none_of(Known, isThis) ||
      (takesValue && (arguments.empty() || arguments.back().size() != 1)))
    throw sema.error("unsupported-selector"_id, name.range,
                     "the selector '{0}={{{1}}' is not supported, or lacks its argument", set.text,
                     name.text);

  ContextSelector::Trait trait{set.text, name.text};
  if (arguments.size() == 2 && !arguments.front().empty() &&
      arguments.front().front().function.text == "score")
    trait.score =
        toIntegerConstant(sema, toExpression(sema, arguments.front().front().parameter.front()),
                          "a score")
            .getExtValue();
  if (name.text == "condition")
    trait.condition = toCondition(sema, toExpression(sema, arguments.back().front()));
  else if (name.text == "device_num")
    readDeviceNumber(sema, trait, toExpression(sema, arguments.back().front()));
  else if (set.text == "implementation" && name.text != "vendor")
    trait.condition = makeInteger(sema, meetsRequirements(sema, name.text, arguments),
                                  basicType(TypeKind::Int), name.range);
  else if (!arguments.empty())
    for (const ClauseArgument &property : arguments.back())
      trait.properties.push_back(property.word.text.trim('"'));
  return trait;
}

/// `adjust_args` and `append_args`, which both speak of the default device.
static void readArguments(Sema &sema, Variant &variant, const Clause &clause,
                          const Declarator &base) {
  const QualType address = pointerTo(sema.arena, basicType(TypeKind::Void));
  const auto number = [&](int64_t value) {
    return makeInteger(sema, value, basicType(TypeKind::Long), clause.range);
  };
  if (clause.kind == OMPC_append_args)
    for (const llvm::StringRef type : clause.keywords)
      variant.appended.push_back(
          callRuntime(sema, {"__ompc_interop", clause.range}, address,
                      {number(abi::DefaultDevice), number(type == "targetsync")}));
  if (clause.kind != OMPC_adjust_args || clause.keywords.front() == "nothing")
    return;
  variant.translation =
      cast<CallExpr>(callRuntime(sema, {"__ompc_device_address", clause.range}, address,
                                 {number(abi::DefaultDevice), convert(sema, number(0), address)}));
  for (const llvm::StringRef name : llvm::drop_begin(clause.keywords)) {
    const auto found = std::ranges::find(base.parameters, name, &VarDecl::name);
    if (found == base.parameters.end() || !(*found)->type->isPointer())
      sema.error("bad-adjusted-argument"_id, clause.range,
                 "'{0}' has no parameter '{1}' that is a pointer", base.name.text, name);
    else
      variant.needDevicePointer.push_back(found - base.parameters.begin());
  }
}

/// `named` is the variant.
static void addVariant(Sema &sema, const Decl &base, Variant variant, const Expr &named) {
  const auto *function = dyn_cast<FunctionDecl>(&base);
  auto *wanted = function ? sema.arena.make<FunctionType>(function->signature()) : nullptr;
  for (const Expr *object : function ? variant.appended : std::vector<const Expr *>())
    wanted->parameters.push_back(object->type);
  if (!function || !isa<NameExpr>(named) || !areCompatible(named.type, wanted)) {
    sema.error("bad-variant"_id, named.range,
               "a variant must be a function of the same type as '{0}'{1}", base.name,
               variant.appended.empty() ? ""
                                        : ", with an omp_interop_t for each appended argument");
    return;
  }
  variant.callee = toValue(sema, &named);
  sema.unit.openmp.variants[function].push_back(std::move(variant));
}

void applyDeclareVariant(Sema &sema, const Directive &directive, const Decl &base,
                         const Declarator &declarator) {
  Variant variant{.selector = directive.clause(OMPC_match)->selector};
  for (const Clause &clause : directive.clauses)
    readArguments(sema, variant, clause, declarator);
  addVariant(sema, base, std::move(variant), *directive.clauses.front().items.front().expr);
}

FunctionDecl *defineIfVariant(Sema &sema, const Declarator &declarator) {
  Variant variant;
  for (const Directive *open : sema.openDirectives)
    if (open->kind == OMPD_begin_declare_variant)
      llvm::append_range(variant.selector.traits, open->clause(OMPC_match)->selector.traits);
  if (variant.selector.traits.empty())
    return nullptr;
  const auto [name, range] = declarator.name;
  const Binding *known = sema.names.find(name);
  const Decl *base = known && known->decl ? known->decl : declare(sema, declarator, false);

  // Only this file can call it, since only this file knows that it is a variant.
  auto *function = sema.make<FunctionDecl>(range, declarator.type);
  function->name = name;
  function->asmLabel = sema.arena.save(name + ".variant" + llvm::Twine(sema.unit.symbols.size()));
  function->linkage = Linkage::Internal;
  applyAttributes(declarator.attributes, *function);
  sema.unit.symbols.push_back(function);
  addVariant(sema, *base, std::move(variant), *makeName(sema, function, range));
  return function;
}

} // namespace ompc
