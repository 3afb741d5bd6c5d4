// Variable arguments. On the host a va_list is the System V ABI's (section 3.5.7). On a device its
// first word points into the caller's buffer, where each argument lies at its own alignment.
#pragma once

#include "codegen/c/calls/Calls.h"

namespace ompc {

/// The buffer for a call on a device; a null pointer if there is nothing to put in it.
llvm::Value *packArguments(FunctionEmitter &function, llvm::ArrayRef<Argument> arguments);

void emitVaStart(FunctionEmitter &function, llvm::Value *list);
RValue emitVaArg(FunctionEmitter &function, llvm::Value *list, QualType type);
void emitVaCopy(FunctionEmitter &function, llvm::Value *to, llvm::Value *from);

} // namespace ompc
