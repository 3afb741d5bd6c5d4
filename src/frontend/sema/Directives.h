// Checks directives and their parts, by the file that holds each.
#pragma once

#include "frontend/sema/Sema.h"
#include "frontend/sema/Types.h"

#include <functional>

namespace ompc {

// Clauses.cpp: reads the arguments of OpenMP clauses.
/// As written. Whether `to` is a keyword or a variable, only its clause knows.
struct ClauseArgument {
  SourceRange range;
  /// If it is a single token.
  Name word;
  /// If it reads `function(parameter, ...)`.
  Name function;
  std::vector<ClauseArgument> parameter;
  /// Analyses it as an expression. Empty if it cannot be one.
  std::function<const Expr *()> build;
};

/// The groups between a clause's colons.
using Arguments = std::vector<std::vector<ClauseArgument>>;

/// Throws unless the directive takes a clause of this name.
omp::Clause findClause(Sema &sema, omp::Directive owner, Name name);

void fillClause(Sema &sema, Clause &clause, omp::Directive owner, Name name, Arguments arguments);

const Expr *toExpression(Sema &sema, const ClauseArgument &argument);

/// `step` may be null.
Iterator declareIterator(Sema &sema, const Declarator &declared, const Expr *begin, const Expr *end,
                         const Expr *step);

// Variants.cpp: context selectors, and the variants of functions.

ContextSelector::Trait buildTrait(Sema &sema, Name set, Name name, const Arguments &arguments);
/// `base` is what follows the directive.
void applyDeclareVariant(Sema &sema, const Directive &directive, const Decl &base,
                         const Declarator &declarator);
/// The function whose body follows, if it stands in `begin declare variant`. Otherwise null.
FunctionDecl *defineIfVariant(Sema &sema, const Declarator &declarator);

// Allocators.cpp: the list of `uses_allocators`.

void addAllocators(Sema &sema, Clause &clause, const Arguments &groups);

// ListItems.cpp: checks the entries of a clause's list: variables, members and array sections.
/// The modifiers whose meaning depends on each item's type.
struct ListModifiers {
  Name reduction, mapper;
};

void addListItem(Sema &sema, Clause &clause, omp::Directive owner, const ClauseArgument &argument,
                 const ListModifiers &modifiers = {});

// ReductionOperators.cpp: the operators of `reduction`. The built-in ones are made of the same
// parts as declared ones.
/// For the elements of the item.
const Reduction *findReduction(Sema &sema, Name name, const Expr &item);
/// The caller goes on to supply the combiner and the initializer.
Reduction *declareReductionFor(Sema &sema, Name name, QualType type);

// Directives.cpp: checks a directive as a whole: its name, and how its clauses go together.
/// Throws for a directive that OpenMP lacks, or that ompc does.
void checkDirectiveName(Sema &sema, const Directive &directive, Name firstWord);
/// The parentheses right after the name, as in `critical(name)`. A list becomes a clause.
void addSubject(Sema &sema, Directive &directive, const Arguments &subject);
void finishDirective(Sema &sema, Directive &directive);
/// Does nothing for null.
void refuseOutsideFunction(Sema &sema, const Directive *executable);

// DeclarativeDirectives.cpp: the directives that say something of declarations, and leave no
// statement behind.
/// Says whether the directive was one of them.
bool applyIfDeclarative(Sema &sema, const Directive &directive);
/// Called for every declaration, since `declare target` and its like reach over those that follow.
void applyOpenDirectives(Sema &sema, Decl &decl, const Declarator &declarator);
void checkDirectivesClosed(Sema &sema);
/// The caller goes on to supply the map clauses.
Mapper *declareMapperFor(Sema &sema, Name name, const Declarator &variable);
/// Null for `default` if the type has no mapper of its own.
const Mapper *findMapper(Sema &sema, Name name, QualType type);
std::vector<const Mapper *> defaultMappersInScope(const Sema &sema);
/// Puts the special variables of a reduction or a mapper in scope.
void bindAll(Sema &sema, llvm::ArrayRef<const VarDecl *> variables);
/// Such code runs far from where it is written, so it cannot use the locals around it.
const Expr *checkSelfContained(Sema &sema, const Expr *expr);

} // namespace ompc
