// Arithmetic on complex numbers, which are pairs of a real and an imaginary part (C11 annex G).
#pragma once

#include "codegen/c/FunctionEmitter.h"

namespace ompc {

RValue makeComplex(llvm::IRBuilder<> &builder, llvm::Value *real, llvm::Value *imaginary);
RValue conjugate(FunctionEmitter &function, RValue value, QualType type);

/// In these two, at least one of the types is complex.
RValue convertComplex(FunctionEmitter &function, RValue value, QualType from, QualType to);
RValue complexOperation(FunctionEmitter &function, BinaryOp op, RValue left, QualType leftType,
                        RValue right, QualType rightType);

} // namespace ompc
