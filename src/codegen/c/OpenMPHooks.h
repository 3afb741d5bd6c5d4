// The points at which plain C's code generation hands over to OpenMP's.
#pragma once

#include "codegen/c/Values.h"

namespace ompc {

class FunctionEmitter;
struct ConstructStmt;

class OpenMPHooks {
public:
  virtual ~OpenMPHooks() = default;

  virtual void emitConstruct(FunctionEmitter &function, const ConstructStmt &construct) = 0;
  /// Before the first statement of a function.
  virtual void beginBody(FunctionEmitter &function, const Stmt &body) = 0;
  /// Storage for a local or parameter that cannot live on the stack, or null.
  virtual llvm::Value *allocateLocal(FunctionEmitter &function, const VarDecl &variable) = 0;
  /// The address of a static variable that this target reaches in a special way, or null.
  virtual llvm::Value *addressOfStatic(FunctionEmitter &function, const VarDecl &variable) = 0;
  /// What `declare variant` puts in the place of a call, or null.
  virtual const Expr *variantOf(const CallExpr &call) = 0;
  /// The variable is being reduced, so the order of its updates is free.
  virtual bool mayReassociate(const LValue &target) = 0;
  /// A reduction has taken the value that is assigned, so it needs no store.
  virtual bool takesAssignment(const LValue &target, llvm::Value *value) = 0;
  /// For the target of each assignment and increment.
  virtual void assigns(FunctionEmitter &function, const Expr &target) = 0;
};

} // namespace ompc
