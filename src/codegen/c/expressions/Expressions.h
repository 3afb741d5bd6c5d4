// The kinds of expression that have a file of their own.
#pragma once

#include "codegen/c/FunctionEmitter.h"
#include "codegen/c/Values.h"

#include <llvm/ADT/Twine.h>

namespace ompc {

class FunctionEmitter;

// Arithmetic.cpp: operations on scalar values that are already computed.
inline bool isComparison(BinaryOp op) { return op >= BinaryOp::Less && op <= BinaryOp::NotEqual; }
RValue negate(FunctionEmitter &function, RValue value, QualType type);
/// Adds or subtracts a number of elements.
llvm::Value *offsetPointer(FunctionEmitter &function, BinaryOp op, llvm::Value *pointer,
                           QualType element, llvm::Value *count, const llvm::Twine &name);

// Assignments.cpp: the operators that write: assignment, compound assignment, ++ and --.
RValue emitAssignment(FunctionEmitter &function, const AssignExpr &expr);
RValue emitIncrement(FunctionEmitter &function, const IncrementExpr &expr);

/// While it lives, the optimiser may reorder the floating-point operations that are emitted, which
/// is what lets it vectorise a reduction.
class ReassociationScope {
public:
  ReassociationScope(llvm::IRBuilderBase &builder, bool isAllowed) : guard(builder) {
    if (isAllowed) {
      builder.getFastMathFlags().setAllowReassoc();
      builder.getFastMathFlags().setNoSignedZeros();
    }
  }

private:
  llvm::IRBuilderBase::FastMathFlagGuard guard;
};

// BitFields.cpp: reads and writes bit-fields. An access touches only the bytes that hold the
// field's bits, so it never races with one to a neighbouring member (C11 3.14).
RValue loadBitField(FunctionEmitter &function, const LValue &object);
void storeBitField(FunctionEmitter &function, const LValue &object, RValue value);
/// What the field would hold after `value` was stored in it.
RValue wrapToBitField(FunctionEmitter &function, const LValue &object, RValue value);

// Complex.cpp: arithmetic on complex numbers, which are pairs of a real and an imaginary part (C11
// annex G).
RValue makeComplex(llvm::IRBuilder<> &builder, llvm::Value *real, llvm::Value *imaginary);
RValue conjugate(FunctionEmitter &function, RValue value, QualType type);
/// In these two, at least one of the types is complex.
RValue convertComplex(FunctionEmitter &function, RValue value, QualType from, QualType to);
RValue complexOperation(FunctionEmitter &function, BinaryOp op, RValue left, QualType leftType,
                        RValue right, QualType rightType);

// Builtins.cpp: emits the __builtin_ functions that have code of their own.
RValue emitBuiltin(FunctionEmitter &function, const BuiltinExpr &expr);

// Atomics.cpp: emits GNU's atomic builtins and C11's `_Atomic`, and what OpenMP's `atomic` has in
// common with them.
/// Atomic instructions work on integers as wide as the object.
llvm::Value *toAtomicBits(FunctionEmitter &function, llvm::Value *value, QualType type);
llvm::Value *fromAtomicBits(FunctionEmitter &function, llvm::Value *bits, QualType type);
RValue emitAtomicBuiltin(FunctionEmitter &function, const BuiltinExpr &expr);
/// An access that the user wrote to an `_Atomic` object. With nothing to store, it is a load.
RValue accessAtomic(FunctionEmitter &function, const LValue &object, RValue stored = nullptr);
/// Replaces such an object's value with what `change` makes of it, and returns the value that it
/// had. `addend` says, if it is not null, that the change adds this.
RValue updateAtomic(FunctionEmitter &function, const LValue &object,
                    llvm::function_ref<RValue(RValue)> change, RValue addend);

} // namespace ompc
