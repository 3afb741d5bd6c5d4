// Both ends of a call: the caller's arguments and result, and the callee's parameters and return.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

struct Argument {
  RValue value;
  QualType type;
};

RValue emitCall(FunctionEmitter &function, const CallExpr &call);
/// The arguments have the parameters' types.
RValue emitCall(FunctionEmitter &function, const FunctionDecl &callee,
                llvm::ArrayRef<Argument> arguments);
/// Calls a routine of the compiler's support library, such as `__muldc3`.
RValue emitSupportCall(FunctionEmitter &function, llvm::StringRef name, QualType result,
                       llvm::ArrayRef<Argument> arguments);

void emitDefinition(ModuleEmitter &module, const FunctionDecl &decl, llvm::Function &function);
void emitReturn(FunctionEmitter &function, const ReturnStmt &statement);

} // namespace ompc
