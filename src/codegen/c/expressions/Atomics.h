// Emits GNU's atomic builtins, and what OpenMP's `atomic` has in common with them.
#pragma once

#include "codegen/c/FunctionEmitter.h"

namespace ompc {

/// Atomic instructions work on integers as wide as the object.
llvm::Value *toAtomicBits(FunctionEmitter &function, llvm::Value *value, QualType type);
llvm::Value *fromAtomicBits(FunctionEmitter &function, llvm::Value *bits, QualType type);

RValue emitAtomicBuiltin(FunctionEmitter &function, const BuiltinExpr &expr);

} // namespace ompc
