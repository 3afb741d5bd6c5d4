// Questions about expressions that look through their conversions.
#include "frontend/ast/Expr.h"

namespace ompc {

const Expr *Expr::written() const {
  auto *conversion = dyn_cast<CastExpr>(this);
  return conversion && conversion->isImplicit ? conversion->operand->written() : this;
}

const FunctionDecl *CallExpr::directCallee() const {
  auto *name = dyn_cast<NameExpr>(callee->written());
  return name ? dyn_cast<FunctionDecl>(name->decl) : nullptr;
}

} // namespace ompc
