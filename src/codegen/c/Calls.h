// Calls, by the file that emits each part.
#pragma once

#include "codegen/c/ModuleEmitter.h"

namespace ompc {

// Calls.cpp: both ends of a call: the caller's arguments and result, and the callee's parameters
// and return.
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

// Varargs.cpp: variable arguments. On the host a va_list is the System V ABI's (section 3.5.7). On
// a device its first word points into the caller's buffer, where each argument lies at its own
// alignment.
/// The buffer for a call on a device; a null pointer if there is nothing to put in it.
llvm::Value *packArguments(FunctionEmitter &function, llvm::ArrayRef<Argument> arguments);
void emitVaStart(FunctionEmitter &function, llvm::Value *list);
RValue emitVaArg(FunctionEmitter &function, llvm::Value *list, QualType type);
void emitVaCopy(FunctionEmitter &function, llvm::Value *to, llvm::Value *from);

// LibraryCalls.cpp: what the compiler knows about the C library: the functions that are better as
// inline code, and those that only compute.
/// Inline code for the call, or null if it must be made.
RValue expandLibraryCall(FunctionEmitter &function, const FunctionDecl &callee, QualType result,
                         llvm::ArrayRef<Argument> arguments);
/// A function of math.h or complex.h that touches no memory but errno.
bool isMathFunction(const ModuleEmitter &module, const FunctionDecl &decl);
bool mathSetsErrno(const ModuleEmitter &module);

} // namespace ompc
