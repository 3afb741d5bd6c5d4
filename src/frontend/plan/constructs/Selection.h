// Matches context selectors, for `metadirective` and `declare variant` (OpenMP 5.2, 7).
#pragma once

#include "frontend/plan/RegionPlan.h"

namespace ompc {

/// A machine, as selectors see it.
struct DeviceTraits {
  static DeviceTraits host() { return {{"host", "cpu"}, {"x86_64", "x86"}, {}}; }

  std::vector<std::string> kinds, architectures, instructionSets;
};

/// A place in the code, on a machine.
struct SelectionContext {
  const RegionPlan *region;
  bool isOnDevice;
  /// The device that `target` regions go to.
  const DeviceTraits &offloadDevice;
};

/// The variants of a metadirective that may apply, best first, each with its run-time condition.
std::vector<std::pair<const Expr *, const Directive *>>
selectVariants(const Directive &metadirective, const SelectionContext &context);

const FunctionDecl &selectFunction(const FunctionDecl &base, const OpenMPDeclarations &declarations,
                                   const SelectionContext &context);

} // namespace ompc
