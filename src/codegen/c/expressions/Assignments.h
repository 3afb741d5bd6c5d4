// The operators that write: assignment, compound assignment, ++ and --.
#pragma once

#include "codegen/c/FunctionEmitter.h"

namespace ompc {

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

} // namespace ompc
