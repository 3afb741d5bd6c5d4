// The directives that say something of declarations, and leave no statement behind.
#pragma once

#include "frontend/sema/declarations/Types.h"

namespace ompc {

/// Says whether the directive was one of them.
bool applyIfDeclarative(Sema &sema, const Directive &directive);

/// Called for every declaration, since `declare target` and its like reach over those that follow.
void applyOpenDirectives(Sema &sema, Decl &decl);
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
