// The operators of `reduction`. The built-in ones are made of the same parts as declared ones.
#pragma once

#include "frontend/sema/Sema.h"

namespace ompc {

/// For the elements of the item.
const Reduction *findReduction(Sema &sema, Name name, const Expr &item);

/// The caller goes on to supply the combiner and the initializer.
Reduction *declareReductionFor(Sema &sema, Name name, QualType type);

} // namespace ompc
