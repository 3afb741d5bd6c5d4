// Reads the arguments of OpenMP clauses.
#pragma once

#include "frontend/sema/declarations/Types.h"

#include <functional>

namespace ompc {

/// As written. Whether `to` is a keyword or a variable, only its clause knows.
struct Argument {
  SourceRange range;
  /// If it is a single token.
  Name word;
  /// If it reads `function(parameter)`.
  Name function;
  std::vector<Argument> parameter;
  /// Analyses it as an expression. Empty if it cannot be one.
  std::function<const Expr *()> build;
};

/// The groups between a clause's colons.
using Arguments = std::vector<std::vector<Argument>>;

/// Throws unless the directive takes a clause of this name.
omp::Clause findClause(Sema &sema, omp::Directive owner, Name name);

void fillClause(Sema &sema, Clause &clause, omp::Directive owner, Name name, Arguments arguments);

const Expr *toExpression(Sema &sema, const Argument &argument);

/// `step` may be null.
Iterator declareIterator(Sema &sema, const Declarator &declared, const Expr *begin, const Expr *end,
                         const Expr *step);

ContextSelector::Trait buildTrait(Sema &sema, Name set, Name name, const Arguments &arguments);

} // namespace ompc
