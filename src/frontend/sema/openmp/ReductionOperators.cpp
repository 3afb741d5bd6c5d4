// OpenMP 5.2, 5.5.3 and 5.5.11.
#include "frontend/sema/Directives.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"
#include "frontend/sema/expressions/Operators.h"
#include "frontend/source/SourceManager.h"

namespace ompc {
namespace {

enum class Identity { Zero, One, AllOnes, Least, Greatest };

struct BuiltIn {
  llvm::StringRef name;
  BinaryOp op;
  Identity identity;
  bool (Type::*accepts)() const;
};

// Each thread subtracts from its own zero, so `-` adds the results. `min` and `max` keep omp_in if
// it compares so with omp_out.
constexpr BuiltIn BuiltIns[] = {
    {"+", BinaryOp::Add, Identity::Zero, &Type::isArithmetic},
    {"-", BinaryOp::Add, Identity::Zero, &Type::isArithmetic},
    {"*", BinaryOp::Multiply, Identity::One, &Type::isArithmetic},
    {"&", BinaryOp::BitAnd, Identity::AllOnes, &Type::isInteger},
    {"|", BinaryOp::BitOr, Identity::Zero, &Type::isInteger},
    {"^", BinaryOp::BitXor, Identity::Zero, &Type::isInteger},
    {"&&", BinaryOp::LogicalAnd, Identity::One, &Type::isArithmetic},
    {"||", BinaryOp::LogicalOr, Identity::Zero, &Type::isArithmetic},
    {"min", BinaryOp::Less, Identity::Greatest, &Type::isArithmetic},
    {"max", BinaryOp::Greater, Identity::Least, &Type::isArithmetic},
};

Reduction *makeReduction(Sema &sema, Name name, QualType type) {
  const auto variable = [&](llvm::StringRef called) {
    return makeHiddenVariable(sema, called, type, name.range);
  };
  return sema.arena.make<Reduction>(Reduction{.name = name.text,
                                              .type = type,
                                              .out = variable("omp_out"),
                                              .in = variable("omp_in"),
                                              .priv = variable("omp_priv"),
                                              .orig = variable("omp_orig")});
}

const Expr *makeIdentity(Sema &sema, Identity identity, QualType type, SourceRange range) {
  if (identity <= Identity::AllOnes || type->isBool()) {
    const int value = identity == Identity::AllOnes
                          ? -1
                          : identity == Identity::One || identity == Identity::Greatest;
    return convert(sema, makeInteger(sema, value, basicType(TypeKind::Int), range), type);
  }
  const bool isLeast = identity == Identity::Least;
  if (type->isFloating())
    return makeFloating(sema, llvm::APFloat::getInf(llvm::APFloat::IEEEdouble(), isLeast), type,
                        range);
  auto *limit = sema.make<IntegerExpr>(range, type);
  limit->value = (isLeast ? llvm::APSInt::getMinValue
                          : llvm::APSInt::getMaxValue)(type->size() * 8, !type->isSigned());
  return limit;
}

const Reduction *makeBuiltIn(Sema &sema, const BuiltIn &builtIn, Name name, QualType type) {
  const SourceRange range = name.range;
  Reduction *reduction = makeReduction(sema, name, type);
  const Expr *out = makeName(sema, reduction->out, range),
             *in = makeName(sema, reduction->in, range);
  const Expr *value =
      builtIn.identity >= Identity::Least
          ? buildConditional(sema, buildBinary(sema, builtIn.op, in, out, range), in, out, range)
          : buildBinary(sema, builtIn.op, out, in, range);
  reduction->combiner = buildAssign(sema, std::nullopt, out, convert(sema, value, type), range);
  const_cast<VarDecl *>(reduction->priv)->initializer =
      makeIdentity(sema, builtIn.identity, type, range);
  reduction->isBuiltIn = true;
  return reduction;
}

} // namespace

const Reduction *findReduction(Sema &sema, Name name, const Expr &item) {
  const QualType type = withoutArrays(item.type).unqualified();

  std::vector<llvm::StringRef> known{"min", "max"};
  for (const auto &entry : llvm::reverse(sema.openmpNames.all())) {
    if (const Reduction *const *declared = std::get_if<const Reduction *>(&entry.value)) {
      if ((*declared)->name == name.text && areCompatible((*declared)->type, type))
        return (*declared)->combiner ? *declared : throw Reported{};
      known.push_back((*declared)->name);
    }
  }

  const BuiltIn *builtIn =
      llvm::find_if(BuiltIns, [&](const BuiltIn &b) { return b.name == name.text; });
  const bool isBuiltIn = builtIn != std::end(BuiltIns);
  if (isBuiltIn && (type.type->*builtIn->accepts)() &&
      !(type->isComplex() && builtIn->identity >= Identity::Least))
    return makeBuiltIn(sema, *builtIn, name, type);
  if (!isBuiltIn && !llvm::is_contained(known, name.text))
    throw sema.error("unknown-reduction"_id, name.range, "no reduction is called '{0}'{1}",
                     name.text, didYouMean(name.text, known));

  const std::string text = sema.diagnostics.sources.text(item.range);
  const Reported error =
      sema.error("no-reduction-for-type"_id, item.range,
                 "'{0}' is a '{1}', which '{2}' cannot reduce", text, type, name.text);
  throw type->isPointer()
      ? error.note({}, "to reduce what it points to, name a section: '{0}[0:length]'", text)
      : error.note({}, "'#pragma omp declare reduction' can define it");
}

Reduction *declareReductionFor(Sema &sema, Name name, QualType type) {
  if (!type->isComplete() || type->isArray() || type->isFunction())
    throw sema.error("bad-reduction-type"_id, name.range,
                     "a reduction cannot be declared for '{0}'", type);
  Reduction *reduction = makeReduction(sema, name, type.unqualified());
  sema.openmpNames.bind(name.text, reduction);
  return reduction;
}

} // namespace ompc
