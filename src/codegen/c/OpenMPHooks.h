// The points at which plain C's code generation hands over to OpenMP's.
#pragma once

#include "codegen/c/Values.h"

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace ompc {

class FunctionEmitter;
struct Argument;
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
  /// The function that a direct call really calls, after `declare variant`.
  virtual const FunctionDecl &chooseCallee(const CallExpr &call) = 0;
  /// The variable is being reduced, so the order of its updates is free.
  virtual bool mayReassociate(const LValue &target) = 0;
  /// The variable is a reproducible sum, and has taken the value as a term in place of a store.
  virtual bool takesTerm(const LValue &target, llvm::Value *value) = 0;
  /// Called before each access that the user wrote, with its bits of abi::AccessKind. Returns the
  /// address for it to use.
  virtual llvm::Value *observeAccess(FunctionEmitter &function, const LValue &object,
                                     uint64_t kind) = 0;
  /// Called before each fence that the user wrote as a builtin.
  virtual void observeFence() = 0;
  /// Called when a local or parameter has got its storage.
  virtual void observeLocal(FunctionEmitter &function, const VarDecl &variable,
                            llvm::Value *address) = 0;
  /// `emit` makes a direct call that the user wrote, with the arguments as they are by then.
  virtual RValue observeCall(const CallExpr &call, const FunctionDecl &callee,
                             llvm::MutableArrayRef<Argument> arguments,
                             llvm::function_ref<RValue()> emit) = 0;
};

} // namespace ompc
