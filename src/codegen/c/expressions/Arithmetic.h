// Operations on scalar values that are already computed.
#pragma once

#include "codegen/c/Values.h"

#include <llvm/ADT/Twine.h>

namespace ompc {

class FunctionEmitter;

inline bool isComparison(BinaryOp op) { return op >= BinaryOp::Less && op <= BinaryOp::NotEqual; }

RValue negate(FunctionEmitter &function, RValue value, QualType type);

/// Adds or subtracts a number of elements.
llvm::Value *offsetPointer(FunctionEmitter &function, BinaryOp op, llvm::Value *pointer,
                           QualType element, llvm::Value *count, const llvm::Twine &name);

} // namespace ompc
