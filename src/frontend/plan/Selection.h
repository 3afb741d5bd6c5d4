// Matches context selectors, for `metadirective` and `declare variant` (OpenMP 5.2, 7).
#pragma once

#include "frontend/ast/TranslationUnit.h"
#include "frontend/plan/RegionPlan.h"

namespace ompc {

/// A place in the code, on a machine.
struct SelectionContext {
  const RegionPlan *region;
  bool isOnDevice;
  /// The device that `target` regions go to.
  const DeviceTraits &offloadDevice;
  /// It is the call of a `dispatch`.
  bool isDispatched = false;
};

/// The variants of a metadirective that may apply, best first, each with its run-time condition.
std::vector<std::pair<const Expr *, const Directive *>>
selectVariants(const Directive &metadirective, const SelectionContext &context, Arena &arena);

/// An expression that calls the best variant of the call's function, or null if that has none.
const Expr *selectCall(const CallExpr &call, const OpenMPDeclarations &declarations,
                       const SelectionContext &context, Arena &arena);
/// The call in the statement of a `dispatch`. Null if the statement has another form.
const CallExpr *dispatchedCall(const RegionPlan &dispatch);

/// Whether the selector can match anywhere on the host or on one of the devices.
bool mayMatch(const ContextSelector &selector, llvm::ArrayRef<DeviceTraits> devices);

} // namespace ompc
