// C's conversions (C11 6.3). Each returns its operand, wrapped in the casts that it needs.
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

/// Reads an object, or takes the address of an array or function. A value stays as it is.
const Expr *toValue(Sema &sema, const Expr *expr);
/// A value that can be compared with zero.
const Expr *toCondition(Sema &sema, const Expr *expr);
/// A promoted integer. `role` names the expression in an error: "an index".
const Expr *toInteger(Sema &sema, const Expr *expr, const llvm::Twine &role);
llvm::APSInt toIntegerConstant(Sema &sema, const Expr *expr, const llvm::Twine &role);

/// The integer promotions.
const Expr *promote(Sema &sema, const Expr *expr);
/// The default argument promotions, which also make a double of a float.
const Expr *promoteArgument(Sema &sema, const Expr *expr);
QualType promotedArgumentType(QualType type);

/// Unchecked: both types are scalars, or they are the same, or the new one is void.
const Expr *convert(Sema &sema, const Expr *expr, QualType type);
/// Checked by C11 6.5.16.1. `purpose` completes a message: "in argument 1 of 'f'".
const Expr *convertAsIfAssigned(Sema &sema, const Expr *expr, QualType type,
                                const llvm::Twine &purpose);

/// The usual arithmetic conversions' common type, of two promoted types.
QualType commonType(Sema &sema, QualType a, QualType b);

bool isNullPointerConstant(const Expr &expr);
/// Whether two pointers point to compatible types, qualifiers aside.
bool havePointeesAlike(QualType a, QualType b);
/// The bit-field that the expression designates, or null.
const Field *bitFieldOf(const Expr &expr);

} // namespace ompc
