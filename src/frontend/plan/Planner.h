// Walks a function, and makes the plan of each directive in it.
#pragma once

#include "frontend/plan/Plans.h"

namespace ompc {

/// Returns what the function uses.
Uses planFunction(Plans &plans, const FunctionDecl &function, bool isOnDevice);

// Pieces of AST that the user did not write.
VarDecl *hiddenVariable(Arena &arena, const llvm::Twine &name, QualType type, SourceRange range);
const Expr *nameExpr(Arena &arena, const VarDecl &variable, SourceRange range);

/// An `allocate` whose allocator's memory is a team's.
bool asksForTeamMemory(const Clause &allocate);

} // namespace ompc
