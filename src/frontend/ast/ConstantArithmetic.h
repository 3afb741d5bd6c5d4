// C's operators and conversions on constants. Each gives nothing where the result is undefined, or
// is known only to the linker.
#pragma once

#include "frontend/ast/Constant.h"

namespace ompc {

/// Wrapped to the type's width, which for bool is 8 bits as in memory.
llvm::APSInt integerOfType(int64_t value, QualType type);

std::optional<bool> truthOf(const Constant &value);
std::optional<Constant> convertConstant(const Constant &value, QualType type);

std::optional<Constant> foldUnary(UnaryOp op, const Constant &value, QualType type);
/// Not for the logical operators and the comma.
std::optional<Constant> foldBinary(const BinaryExpr &expr, const Constant &left,
                                   const Constant &right);
std::optional<Constant> foldBuiltin(Builtin builtin, llvm::ArrayRef<Constant> arguments,
                                    QualType type);

/// The commonest functions of <math.h>, for double or float, where they would not set errno.
std::optional<Constant> foldMathCall(llvm::StringRef name, llvm::ArrayRef<double> arguments,
                                     QualType type);

} // namespace ompc
